package wick.read.layout;

import wick.data.Times;

/// The unit of times that are written as numbers.
public enum CountUnit {
  S(Times.SECOND),
  MS(Times.MILLI),
  US(Times.MICRO),
  NS(1),
  /// Days since 1899-12-30 on the wall clock, as spreadsheets count them.
  EXCEL(Times.DAY);

  final long nanos;

  CountUnit(long nanos) {
    this.nanos = nanos;
  }
}
