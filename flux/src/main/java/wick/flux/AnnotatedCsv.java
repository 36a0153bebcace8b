package wick.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.Printout;
import wick.data.Words;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;

/// Writes results as InfluxDB's annotated CSV.
///
/// The first 64 KB are held back, so that an early failure can still be an error of its own. After
/// a failure, either [#hasBegun] is false or [#writeError] should end the text.
public final class AnnotatedCsv {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long LINE_END = Words.of("\r\n", 0);

  private final CsvDialect dialect;
  private final OutputStream out;
  private final Printout text = new Printout();
  private boolean begun;
  private boolean afterBlankLine;

  public AnnotatedCsv(CsvDialect dialect, OutputStream out) {
    this.dialect = dialect;
    this.out = out;
  }

  /// Reads and writes what [Flux#run] gave. It neither flushes nor closes the stream.
  public void write(Map<String, TableStream> results) throws IOException {
    for (Map.Entry<String, TableStream> result : results.entrySet()) {
      try (TableCursor tables = result.getValue().open()) {
        writeResult(result.getKey(), tables);
      }
    }
    send();
  }

  /// Whether any byte has gone to the stream.
  public boolean hasBegun() {
    return begun;
  }

  /// Ends the text with the table that says what went wrong.
  public void writeError(String message) throws IOException {
    if (!afterBlankLine) {
      text.appendWord(LINE_END);
    }
    for (String annotation : dialect.annotations()) {
      String cell =
          annotation.equals("datatype") ? "string" : annotation.equals("group") ? "true" : "";
      line(List.of("#" + annotation, cell, cell));
    }
    line(List.of("", "error", "reference"));
    line(List.of("", message, ""));
    send();
  }

  private void writeResult(String name, TableCursor tables) throws IOException {
    TableHead block = null;
    long id = 0;
    for (FluxTable table; (table = tables.next()) != null; id++) {
      TableHead head = table.head();
      boolean empty = table.isEmpty();
      if (empty || block == null || !haveSameColumns(block, head)) {
        if (id > 0) {
          text.appendWord(LINE_END);
        }
        writeHead(name, head, empty ? Long.toString(id) : "");
      }
      block = empty ? null : head;
      writeRows(dialect.annotations().contains("default") ? "" : name, id, table);
      sendIfFull();
    }
    text.appendWord(LINE_END);
    afterBlankLine = true;
  }

  private static boolean haveSameColumns(TableHead a, TableHead b) {
    return a.columns().equals(b.columns()) && a.key().keySet().equals(b.key().keySet());
  }

  /// `emptyId` is the number of a table that has no row to carry it and its key.
  private void writeHead(String result, TableHead head, String emptyId) {
    for (String annotation : dialect.annotations()) {
      switch (annotation) {
        case "datatype" ->
            line(List.of("#datatype", "string", "long"), head, column -> column.type().csvName());
        case "group" ->
            line(
                List.of("#group", "false", "false"),
                head,
                column -> "" + head.isKey(column.name()));
        default ->
            line(
                List.of("#default", result, emptyId),
                head,
                column -> emptyId.isEmpty() ? "" : CsvCells.text(head.key().get(column.name())));
      }
    }
    if (dialect.header()) {
      line(List.of("", "result", "table"), head, FluxColumn::name);
    }
    afterBlankLine = false;
  }

  private void writeRows(String result, long id, FluxTable table) throws IOException {
    TableHead head = table.head();
    // What comes before each cell outside the key, and after the last, is the same in every row.
    List<byte[]> between = new ArrayList<>();
    List<CsvCells> cells = new ArrayList<>();
    StringBuilder fixed = new StringBuilder(joined(List.of("", result, Long.toString(id))));
    for (FluxColumn column : head.columns()) {
      fixed.append(dialect.delimiter());
      if (head.isKey(column.name())) {
        fixed.append(dialect.quoted(CsvCells.text(head.key().get(column.name()))));
      } else {
        between.add(fixed.toString().getBytes(UTF_8));
        cells.add(new CsvCells(column.type(), dialect));
        fixed.setLength(0);
      }
    }
    byte[] end = (fixed + "\r\n").getBytes(UTF_8);
    for (Batch batch; (batch = table.next()) != null; ) {
      for (int row = 0; row < batch.rows(); row++) {
        for (int index = 0; index < cells.size(); index++) {
          text.append(between.get(index), 0, between.get(index).length);
          cells.get(index).print(batch.column(index), row, text);
        }
        text.append(end, 0, end.length);
        sendIfFull();
      }
    }
  }

  private void line(List<String> start, TableHead head, Function<FluxColumn, String> cell) {
    line(Stream.concat(start.stream(), head.columns().stream().map(cell)).toList());
  }

  private void line(List<String> cells) {
    text.append(joined(cells) + "\r\n");
  }

  private String joined(List<String> cells) {
    return cells.stream().map(dialect::quoted).collect(joining(dialect.delimiter()));
  }

  private void sendIfFull() throws IOException {
    if (text.size() >= BUFFER_BYTES) {
      send();
    }
  }

  private void send() throws IOException {
    begun = true;
    text.writeTo(out, 0);
    text.clear();
  }
}
