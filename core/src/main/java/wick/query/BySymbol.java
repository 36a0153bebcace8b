package wick.query;

import wick.data.Batch;
import wick.data.Names;
import wick.data.SymbolColumn;

/// Brings together each symbol's rows of a batch, where a few symbols take turns.
///
/// Folding long runs into bars is so much quicker than folding single rows that it pays for the
/// copy.
final class BySymbol {
  private static final int WORTHWHILE_RUN = 16;

  private BySymbol() {}

  /// Each symbol's rows keep their order.
  static Batch group(Batch batch) {
    SymbolColumn symbols = batch.symbols(Names.SYM);
    int known = symbols.dictionary().size();
    if (known > batch.rows() / WORTHWHILE_RUN
        || !SymbolColumn.areInterleaved(symbols.codes(), batch.rows())) {
      return batch;
    }
    return batch.select(order(symbols.codes(), batch.rows(), known), batch.rows());
  }

  private static int[] order(int[] codes, int rows, int known) {
    int[] starts = new int[known + 1];
    for (int row = 0; row < rows; row++) {
      starts[codes[row] + 1]++;
    }
    for (int code = 1; code < known; code++) {
      starts[code] += starts[code - 1];
    }
    int[] order = new int[rows];
    for (int row = 0; row < rows; row++) {
      order[starts[codes[row]]++] = row;
    }
    return order;
  }
}
