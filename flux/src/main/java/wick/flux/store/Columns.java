package wick.flux.store;

import java.util.List;

/// The columns that Flux gives stored rows.
final class Columns {
  static final String START = "_start";
  static final String STOP = "_stop";
  static final String TIME = "_time";
  static final String VALUE = "_value";
  static final String FIELD = "_field";
  static final String MEASUREMENT = "_measurement";

  static final List<String> ALL = List.of(START, STOP, TIME, VALUE, FIELD, MEASUREMENT);

  private Columns() {}
}
