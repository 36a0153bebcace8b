package wick.read.layout;

import java.util.function.Predicate;
import wick.data.LongColumn;
import wick.data.NumberText;

/// What a column must look like for a file with no header to be of some layout.
enum Look implements Predicate<String> {
  NUMBER,
  INTEGER,
  ZERO,
  BOOLEAN,
  DATE,
  /// `EUR/USD`
  PAIR,
  /// `1315922016`
  EPOCH_SECONDS,
  /// Milliseconds or microseconds since 1970.
  EPOCH_FINE,
  /// `5.800000000000`
  TWELVE_PLACES,
  /// `20170601 000100`, perhaps with a space and seven more digits
  RUN_ON_SECONDS,
  /// `20200101 170000065`
  RUN_ON_MILLIS;

  @Override
  public boolean test(String cell) {
    int length = cell.length();
    return switch (this) {
      case NUMBER -> NumberText.isNumber(cell);
      case INTEGER -> NumberText.integer(cell) != LongColumn.NULL;
      case ZERO -> NumberText.parse(cell, NumberText.markOf(cell)) == 0;
      case BOOLEAN -> Shape.of(cell) == Shape.BOOLEAN;
      case DATE -> Shape.of(cell) == Shape.DATE;
      case PAIR -> length == 7 && cell.charAt(3) == '/' && Character.isLetter(cell.charAt(0));
      case EPOCH_SECONDS ->
          length >= 10
              && Shape.isDigits(cell.substring(0, 10))
              && (length == 10 || cell.charAt(10) == '.');
      case EPOCH_FINE -> (length == 13 || length == 16) && Shape.isDigits(cell);
      case TWELVE_PLACES ->
          length > 13
              && Shape.isDigits(cell.substring(length - 12))
              && !Shape.isDigits(cell)
              && ".,".indexOf(cell.charAt(length - 13)) >= 0;
      case RUN_ON_SECONDS -> (length == 15 || length == 23) && isRunOn(cell);
      case RUN_ON_MILLIS -> length == 18 && isRunOn(cell);
    };
  }

  private static boolean isRunOn(String cell) {
    return cell.charAt(8) == ' ' && Shape.isDigits(cell.replace(" ", ""));
  }
}
