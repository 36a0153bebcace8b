package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.LongConsumer;
import wick.data.Batch;
import wick.data.Field;
import wick.data.InOrder;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Zone;

/// Writes aligned columns for a person to read. Of a long result it keeps only the two ends.
final class TableWriter {
  private static final int MOST_ROWS = 100;
  private static final int END_ROWS = 15;

  private final Schema schema;
  private final List<CellPrinter> printers = new ArrayList<>();
  private final List<List<String>> first = new ArrayList<>();
  private final Deque<List<String>> last = new ArrayDeque<>();
  private long total;

  TableWriter(Schema schema, Zone zone) {
    this.schema = schema;
    for (Field field : schema.fields()) {
      printers.add(CellPrinter.of(field.type(), Dialect.TABLE, zone));
    }
  }

  long write(Rows rows, OutputStream out, int threads, LongConsumer progress) throws IOException {
    try (InOrder<Batch> batches = InOrder.map(rows, threads, batch -> batch)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        keepEnds(batch);
        progress.accept(batch.rows());
      }
    }
    out.write(table().getBytes(UTF_8));
    return total;
  }

  private void keepEnds(Batch batch) {
    for (int row = 0; row < batch.rows() && first.size() < MOST_ROWS; row++) {
      first.add(cells(batch, row));
    }
    for (int row = Math.max(0, batch.rows() - END_ROWS); row < batch.rows(); row++) {
      last.addLast(cells(batch, row));
      if (last.size() > END_ROWS) {
        last.removeFirst();
      }
    }
    total += batch.rows();
  }

  private List<String> cells(Batch batch, int row) {
    List<String> cells = new ArrayList<>();
    for (int index = 0; index < schema.size(); index++) {
      cells.add(printers.get(index).text(batch.column(index), row));
    }
    return cells;
  }

  private String table() {
    if (total <= MOST_ROWS) {
      return String.join("\n", lines(first)) + (total == 0 ? "\nNo rows.\n" : "\n");
    }
    List<List<String>> shown = new ArrayList<>(first.subList(0, END_ROWS));
    shown.addAll(last);
    List<String> lines = lines(shown);
    lines.add(lines.size() - END_ROWS, "...");
    lines.add(Text.count(total, "row") + ". To get them all, add -o FILE or pipe the output.\n");
    return String.join("\n", lines);
  }

  private List<String> lines(List<List<String>> rows) {
    List<List<String>> columns = new ArrayList<>();
    for (int index = 0; index < schema.size(); index++) {
      List<String> cells = new ArrayList<>();
      for (List<String> row : rows) {
        cells.add(row.get(index));
      }
      columns.add(Alignment.column(schema.field(index), cells));
    }
    List<String> lines = new ArrayList<>();
    for (int line = 0; line < Alignment.HEADING_LINES + rows.size(); line++) {
      StringJoiner cells = new StringJoiner("  ");
      for (List<String> column : columns) {
        cells.add(column.get(line));
      }
      lines.add(cells.toString().stripTrailing());
    }
    return lines;
  }
}
