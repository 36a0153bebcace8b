package wick.journal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.SymbolColumn;

/// Reads the values that [RecordEncoder] wrote, one write after another into the same arrays. For
/// one thread.
final class RecordDecoder {
  private final Dictionary dictionary;
  private final Map<Schema, Batches> batches = new HashMap<>();
  private int[] codes = {};

  /// Two batches that share all columns but those of symbols.
  private record Batches(Batch plain, Batch typed) {}

  RecordDecoder(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer has its array to itself.
  Batch decode(Schema columns, ByteBuffer values) {
    Batches both = batches.computeIfAbsent(columns, this::batchesOf);
    both.plain().clear();
    both.plain().decode(values);
    int rows = both.plain().rows();
    both.typed().resize(rows);
    int count = values.getInt();
    codes = codes.length < count ? new int[2 * count] : codes;
    dictionary.codes(values.array(), values.position(), count, codes);
    for (int index = 0; index < columns.size(); index++) {
      if (both.typed().column(index) instanceof SymbolColumn symbols) {
        recode(((LongColumn) both.plain().column(index)).values(), rows, symbols.codes());
      }
    }
    return both.typed();
  }

  private Batches batchesOf(Schema columns) {
    Batch typed = Batch.empty(columns, dictionary);
    List<Column> plain = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      plain.add(
          typed.column(index) instanceof SymbolColumn ? new LongColumn() : typed.column(index));
    }
    return new Batches(new Batch(columns, plain, 0), typed);
  }

  private void recode(long[] places, int rows, int[] into) {
    for (int row = 0; row < rows; row++) {
      into[row] = codes[(int) places[row]];
    }
  }
}
