package wick.parquet;

import static wick.testing.Seeds.pick;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Type;

/// Rows whose columns change their habits part way, so that a chunk mixes kinds of page.
final class RandomRows {
  static final Schema SCHEMA =
      new Schema(
          Stream.of(Type.values())
              .filter(type -> type != Type.DECIMAL)
              .map(type -> new Field("a_" + type, type))
              .toList());

  private RandomRows() {}

  static Batch of(Random random, int rows, TimeUnit unit) {
    Batch batch = Batch.empty(SCHEMA, new Dictionary());
    batch.addNulls(rows);
    for (Field field : SCHEMA.fields()) {
      for (int from = 0; from < rows; ) {
        int to = Math.min(rows, from + 1 + random.nextInt(2 * rows));
        fill(random, batch.column(field.name()), field.type(), from, to, unit);
        from = to;
      }
    }
    return batch;
  }

  private static void fill(
      Random random, Column column, Type type, int from, int to, TimeUnit unit) {
    int shift = random.nextInt(Long.SIZE);
    long[] pool =
        random.longs(pick(random, 1, 2, 4, 13, 256, 900, 40_000)).map(v -> v >> shift).toArray();
    double nullShare = pick(random, 0.0, 0.0, 0.0, 0.001, 0.5, 1.0);
    int meanRun = pick(random, 1, 1, 3, 300);
    long value = pool[0];
    for (int row = from; row < to; row++) {
      value = random.nextInt(meanRun) == 0 ? pool[random.nextInt(pool.length)] : value;
      if (random.nextDouble() >= nullShare) {
        set(column, type, row, value, unit);
      }
    }
  }

  static void set(Column column, Type type, int row, long value, TimeUnit unit) {
    switch (column) {
      case LongColumn times when type == Type.TIME ->
          times.values()[row] = value / 2 - value / 2 % unit.toNanos(1);
      case LongColumn longs -> longs.values()[row] = type == Type.BOOLEAN ? value & 1 : value;
      case DoubleColumn doubles -> doubles.values()[row] = value / 1e5;
      case DecimalColumn decimals -> decimals.add(row, value, 3);
      case SymbolColumn symbols -> symbols.codes()[row] = symbols.dictionary().code("S" + value);
      case TextColumn text -> text.set(row, value + "é");
    }
  }
}
