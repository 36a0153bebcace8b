package wick.cli.publish;

import java.util.function.IntToLongFunction;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.live.Write;

/// Gives each row of a stream its [Write#COPY], by a fingerprint of its values.
///
/// Should two different rows share a fingerprint, the second is numbered too high. It is still
/// stored, and only publishing it again could double it.
final class CopyNumbers implements AutoCloseable {
  private static final long MEMORY_BYTES = 96 << 20;

  private final Tallies tallies = new Tallies(MEMORY_BYTES);

  /// A view of the rows with their numbers. All batches must share one dictionary.
  Batch number(Batch rows) {
    long[] prints = new long[rows.rows()];
    for (int index = 0; index < rows.schema().size(); index++) {
      mixIn(rows.column(index), prints);
    }
    tallies.count(prints, prints.length);
    return rows.with(Write.COPY, new LongColumn(prints));
  }

  private static void mixIn(Column column, long[] prints) {
    IntToLongFunction values =
        switch (column) {
          case LongColumn longs -> row -> longs.values()[row];
          case DoubleColumn doubles -> row -> Double.doubleToLongBits(doubles.values()[row]);
          case SymbolColumn symbols -> row -> symbols.codes()[row];
          case TextColumn texts -> row -> fingerprint(texts, row);
          case DecimalColumn _ -> throw new IllegalArgumentException("no table stores decimals");
        };
    for (int row = 0; row < prints.length; row++) {
      prints[row] = mix(prints[row], values.applyAsLong(row));
    }
  }

  private static long fingerprint(TextColumn texts, int row) {
    long print = 0;
    for (int at = texts.start(row); at < texts.end(row); at++) {
      print = mix(print, texts.bytes()[at]);
    }
    return print;
  }

  /// One step of SplitMix64, in which every bit of the input sways every bit of the result.
  private static long mix(long print, long value) {
    long bits = (print ^ value) + 0x9e37_79b9_7f4a_7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58_476d_1ce4_e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d0_49bb_1331_11ebL;
    return bits ^ (bits >>> 31);
  }

  @Override
  public void close() {
    tallies.close();
  }
}
