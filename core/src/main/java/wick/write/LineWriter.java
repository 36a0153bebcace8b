package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.InOrder;
import wick.data.Printout;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Zone;

/// Writes a row a line, as CSV or JSON Lines.
final class LineWriter {
  private final Schema schema;
  private final Dialect dialect;
  private final Zone zone;

  /// Sheets are used again: their arrays are large, and their printers have learnt the columns.
  private final Queue<Sheet> idle = new ConcurrentLinkedQueue<>();

  LineWriter(Schema schema, Dialect dialect, Zone zone) {
    this.schema = schema;
    this.dialect = dialect;
    this.zone = zone;
  }

  long write(Rows rows, OutputStream out, int threads, LongConsumer progress) throws IOException {
    long total = 0;
    try (InOrder<Sheet> sheets = InOrder.map(rows, threads, this::print)) {
      // The header waits for the first piece, so that a result which fails at once prints nothing.
      Sheet sheet = sheets.next();
      out.write(dialect.header(schema).getBytes(UTF_8));
      for (; sheet != null; sheet = sheets.next()) {
        sheet.text.writeTo(out);
        total += sheet.rows;
        progress.accept(sheet.rows);
        idle.add(sheet);
      }
    }
    return total;
  }

  private Sheet print(Batch batch) {
    Sheet used = idle.poll();
    Sheet sheet = used == null ? new Sheet() : used;
    sheet.print(batch);
    return sheet;
  }

  /// The lines of one batch.
  private final class Sheet {
    private final CellPrinter[] printers = new CellPrinter[schema.size()];
    private final byte[][] before = new byte[schema.size()][];
    private final byte[] rowEnd = dialect.rowEnd().getBytes(UTF_8);
    private final Printout text = new Printout();
    private int rows;

    Sheet() {
      for (int index = 0; index < printers.length; index++) {
        Field field = schema.field(index);
        printers[index] = CellPrinter.of(field.type(), dialect, zone);
        before[index] = dialect.before(index, field.name()).getBytes(UTF_8);
      }
    }

    void print(Batch batch) {
      Column[] columns = new Column[printers.length];
      Arrays.setAll(columns, batch::column);
      rows = batch.rows();
      text.clear();
      for (int row = 0; row < rows; row++) {
        printRow(columns, row);
      }
    }

    private void printRow(Column[] columns, int row) {
      for (int index = 0; index < columns.length; index++) {
        printMark(before[index]);
        printers[index].print(columns[index], row, text);
      }
      printMark(rowEnd);
    }

    /// CSV's marks are single characters, for which an array copy is slow.
    private void printMark(byte[] mark) {
      if (mark.length == 1) {
        text.append((char) mark[0]);
      } else if (mark.length > 1) {
        text.append(mark);
      }
    }
  }
}
