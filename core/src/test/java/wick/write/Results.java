package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Type;
import wick.data.Zone;

/// Builds small results from rows of plain values, and writes them.
final class Results {
  private Results() {}

  static Rows of(Schema schema, Object[]... rows) {
    Batch batch = Batch.empty(schema, new Dictionary());
    batch.resize(rows.length);
    for (int row = 0; row < rows.length; row++) {
      for (int index = 0; index < schema.size(); index++) {
        batch.column(index).setNulls(row, row + 1);
        if (rows[row][index] != null) {
          set(batch.column(index), row, rows[row][index]);
        }
      }
    }
    return Rows.of(schema, TimeUnit.NANOSECONDS, List.of(batch));
  }

  static Object[] row(Object... values) {
    return values;
  }

  private static void set(Column column, int row, Object value) {
    switch (column) {
      case LongColumn longs -> longs.values()[row] = ((Number) value).longValue();
      case DoubleColumn doubles -> doubles.values()[row] = ((Number) value).doubleValue();
      case DecimalColumn decimals -> decimals.add(row, new BigDecimal((String) value));
      case SymbolColumn symbols -> symbols.codes()[row] = symbols.dictionary().code((String) value);
      case TextColumn text -> text.set(row, (String) value);
    }
  }

  /// A column `n` of 0, 1, 2 and so on, in pieces of the given sizes.
  static Rows counting(int... pieces) {
    Schema schema = Schema.of(new Field("n", Type.INTEGER));
    List<Batch> batches = new ArrayList<>();
    long next = 0;
    for (int rows : pieces) {
      batches.add(
          new Batch(
              schema,
              List.of(new LongColumn(LongStream.range(next, next + rows).toArray())),
              rows));
      next += rows;
    }
    return Rows.of(schema, TimeUnit.NANOSECONDS, batches);
  }

  static Output output(Format format) {
    return new Output(format, Zone.UTC, 2);
  }

  static String text(Output output, Rows rows) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    output.write(rows, out, _ -> {});
    return out.toString(UTF_8);
  }
}
