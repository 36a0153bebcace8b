package wick.server.kdb.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Column;

/// A value of q.
///
/// Atoms and vectors are held in Wick's columns, with Wick's nulls but q's epoch and infinities.
/// Guids are held as text.
public sealed interface Q {
  /// The first row of a column.
  record Atom(QKind kind, Column value) implements Q {}

  /// Of any kind but chars.
  record Vector(QKind kind, Column values, int count) implements Q {}

  /// A string.
  @SuppressWarnings("ArrayRecordComponent")
  record Chars(byte[] bytes) implements Q {}

  /// A general list.
  record Mixed(List<Q> items) implements Q {}

  /// A dictionary or, of two tables, a keyed table.
  record Dict(Q keys, Q values) implements Q {}

  /// Its columns are lists of one length.
  record Table(List<String> names, List<Q> columns) implements Q {}

  /// An error.
  record Failure(String text) implements Q {}

  /// A function that is built into q.
  record Primitive(int type, int code) implements Q {
    /// `::`, the generic null.
    public static final Primitive NOTHING = new Primitive(Codes.UNARY, 0);
  }

  /// A function that is written in q or k.
  record Lambda(String namespace, String source) implements Q {}

  /// A projection, a composition, or a function that an iterator has derived.
  record Compound(int type, List<Q> parts) implements Q {}

  /// A list whose items are encoded already, which is how results are sent.
  ///
  /// @param kind null for a list of strings
  /// @param pieces from [QEncoder#pack]
  record Packed(@Nullable QKind kind, boolean grouped, int count, List<byte[]> pieces)
      implements Q {}
}
