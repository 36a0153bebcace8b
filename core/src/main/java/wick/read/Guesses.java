package wick.read;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;
import wick.read.layout.Origin;
import wick.read.layout.Reading;

/// What a scan assumes beyond each file's plan, and corrects when it finds otherwise.
///
/// Each correction goes one way only, so a scan is repeated a bounded number of times.
final class Guesses {
  private final Map<String, Type> types = new LinkedHashMap<>();
  private final Set<String> required = new HashSet<>();
  private final Set<String> amounts = new HashSet<>();
  private final BitSet newestFirst = new BitSet();
  private final BitSet turned = new BitSet();
  private boolean multiline;

  Guesses(List<Reading> readings) {
    types.put(Names.TIME, Type.TIME);
    types.put(Names.SYM, Type.SYMBOL);
    for (int file = 0; file < readings.size(); file++) {
      newestFirst.set(file, readings.get(file).newestFirst());
      for (Origin column : readings.get(file).columns()) {
        types.merge(column.name(), column.type(), Type::widen);
      }
    }
  }

  Schema schema() {
    List<Field> fields = new ArrayList<>();
    types.forEach((name, type) -> fields.add(new Field(name, type)));
    return new Schema(fields);
  }

  void require(String column, Type type) {
    keep(column, type);
    amounts.add(column);
  }

  void keep(String column, Type type) {
    types.put(column, type);
    required.add(column);
  }

  /// Whether a column's numbers may be ids or codes, which must not be rounded.
  boolean mayHoldCodes(String column) {
    return !amounts.contains(column);
  }

  boolean mayWiden(String column) {
    return !required.contains(column);
  }

  void widen(String column, Type type) {
    types.merge(column, type, Type::widen);
  }

  /// Whether a line end may stand within quotes, so that files must be cut with care.
  boolean isMultiline() {
    return multiline;
  }

  void assumeMultiline() {
    multiline = true;
  }

  boolean isNewestFirst(int file) {
    return newestFirst.get(file);
  }

  /// Records which way a file was found to run, and returns whether that changes the guess.
  boolean correctDirection(int file, boolean foundNewestFirst) {
    // Repeated hours are read by direction, so a file could seem to want turning both ways.
    if (foundNewestFirst == newestFirst.get(file) || (foundNewestFirst && turned.get(file))) {
      return false;
    }
    newestFirst.flip(file);
    turned.set(file);
    return true;
  }
}
