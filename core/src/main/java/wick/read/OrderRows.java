package wick.read;

import java.util.List;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Names;
import wick.data.TextColumn;
import wick.read.layout.Reading;
import wick.read.text.TextDecoder;

/// In an order-level file, leaves `price` and `size` to trades, and their `order_` twins to the
/// rest.
final class OrderRows {
  private OrderRows() {}

  static void separate(Table table, Reading.TradeRows trades, Batch batch) {
    TextColumn kinds = new TextColumn();
    kinds.reserve(table.rows());
    TextDecoder.texts(table.trimmedCells(trades.cell()), table.rows(), kinds, (_, _, _, _) -> {});
    boolean[] isTrade = new boolean[table.rows()];
    for (String value : trades.values()) {
      // Every vendor's code is one letter or digit, which pandas may have saved as 4.0.
      byte code = (byte) Character.toLowerCase(value.charAt(0));
      for (int row = 0; row < isTrade.length; row++) {
        int start = kinds.start(row);
        int length = kinds.end(row) - start;
        boolean single = length == 1 || (length > 1 && kinds.bytes()[start + 1] == '.');
        isTrade[row] |= single && (kinds.bytes()[start] | 0x20) == code;
      }
    }
    keepWhere(batch, List.of(Names.PRICE, Names.SIZE), isTrade, true);
    keepWhere(batch, List.of(Names.ORDER_PRICE, Names.ORDER_SIZE), isTrade, false);
  }

  private static void keepWhere(Batch batch, List<String> names, boolean[] isTrade, boolean kept) {
    for (String name : names) {
      if (batch.schema().has(name)) {
        Column column = batch.column(name);
        for (int row = 0; row < isTrade.length; row++) {
          if (isTrade[row] != kept) {
            column.setNulls(row, row + 1);
          }
        }
      }
    }
  }
}
