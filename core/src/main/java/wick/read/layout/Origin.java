package wick.read.layout;

import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Type;
import wick.read.text.TimeSpelling;

/// Where in a file a column's values come from. Cells are numbered from 0.
public sealed interface Origin {
  String name();

  Type type();

  /// -1 for a constant or a stamp.
  int cell();

  /// A cell. If its type is `guessed` from the first rows, a value that does not fit widens it.
  record Cell(String name, Type type, int cell, boolean guessed) implements Origin {}

  /// A price kept as a whole number of `10^-scale`.
  record Scaled(String name, int cell, int scale) implements Origin {
    @Override
    public Type type() {
      return Type.DOUBLE;
    }
  }

  /// A time, whose date is in `dateCell` unless that is -1.
  ///
  /// @param spelling null for a Parquet timestamp, which needs no parsing
  record Time(String name, int cell, int dateCell, @Nullable TimeSpelling spelling)
      implements Origin {
    @Override
    public Type type() {
      return Type.TIME;
    }
  }

  /// The time of every row in a file that has none of its own.
  record Stamp(long time) implements Origin {
    @Override
    public String name() {
      return Names.TIME;
    }

    @Override
    public Type type() {
      return Type.TIME;
    }

    @Override
    public int cell() {
      return -1;
    }
  }

  /// One value for every row, from the file's name or from the user.
  record Constant(String name, Type type, String value) implements Origin {
    @Override
    public int cell() {
      return -1;
    }
  }
}
