package wick.server.influx.line;

/// Two ints in a long.
final class Pair {
  private Pair() {}

  /// Neither may be negative.
  static long of(int first, int second) {
    return ((long) first << Integer.SIZE) | second;
  }

  static int first(long pair) {
    return (int) (pair >>> Integer.SIZE);
  }

  static int second(long pair) {
    return (int) pair;
  }
}
