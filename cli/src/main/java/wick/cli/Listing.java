package wick.cli;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.TextColumn;
import wick.data.Zone;
import wick.write.Output;

/// A small table that a command shows: aligned on a terminal, and CSV when piped.
final class Listing {
  private final Batch rows;

  Listing(Field... columns) {
    this.rows = Batch.empty(Schema.of(columns), new Dictionary());
  }

  /// Adds a row of text, and of longs for integers and times. Any may be null.
  void add(@Nullable Object... values) {
    int row = rows.rows();
    rows.addNulls(1);
    for (int index = 0; index < values.length; index++) {
      Object value = values[index];
      if (rows.column(index) instanceof LongColumn longs && value instanceof Number number) {
        longs.values()[row] = number.longValue();
      } else if (value != null) {
        ((TextColumn) rows.column(index)).set(row, value.toString());
      }
    }
  }

  void show(Arguments arguments, Terminal terminal) {
    show(Destination.output(arguments, null, Zone.UTC, terminal), terminal);
  }

  void show(Output output, Terminal terminal) {
    output.write(
        Rows.of(rows.schema(), rows.refine(TimeUnit.MILLISECONDS), List.of(rows)),
        terminal.out(),
        _ -> {});
  }
}
