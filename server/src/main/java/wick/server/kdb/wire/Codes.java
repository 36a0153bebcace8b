package wick.server.kdb.wire;

/// The type bytes of values that are neither atoms nor vectors.
final class Codes {
  static final int LIST = 0;
  static final int TABLE = 98;
  static final int DICT = 99;
  static final int LAMBDA = 100;
  static final int UNARY = 101;
  static final int BINARY = 102;
  static final int ITERATOR = 103;
  static final int PROJECTION = 104;
  static final int COMPOSITION = 105;
  static final int LAST_DERIVED = 111;
  static final int SORTED_DICT = 127;
  static final int ERROR = -128;

  private Codes() {}
}
