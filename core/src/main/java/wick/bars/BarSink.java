package wick.bars;

import wick.data.Batch;
import wick.data.SymbolColumn;

/// Takes rows for bars, grouped by `keys`. Ticks of equal symbol and time go by `order`, then by
/// row.
public interface BarSink {
  void add(Batch ticks, SymbolColumn keys, int order);

  /// Takes partial bars as if they were their ticks. Each has a `sym`, and lies within one window.
  void addParts(Batch parts, SymbolColumn keys, int order);
}
