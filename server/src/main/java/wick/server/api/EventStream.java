package wick.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import wick.data.Batch;
import wick.data.Rows;
import wick.data.Times;
import wick.data.Zone;
import wick.server.gateway.Subscriber;
import wick.server.http.Call;
import wick.server.http.Json;
import wick.server.http.Refusal;
import wick.store.TableName;
import wick.write.Format;
import wick.write.Output;

/// Writes a followed query as server-sent events, in which each line of data is one row.
final class EventStream implements Subscriber {
  /// Often enough for proxies, which drop a connection that has been silent for a minute or so.
  private static final long HEARTBEAT_NANOS = 10 * Times.SECOND;

  private static final byte[] DATA = "data: ".getBytes(UTF_8);

  private final Call call;
  private final TableName table;
  private final BooleanSupplier exists;
  private final boolean hasHeader;
  private final Output output;
  private final OutputStream out;
  private List<String> columns = List.of();
  private boolean begun;
  private boolean unsent;
  private long sentAt = System.nanoTime();

  EventStream(Call call, TableName table, BooleanSupplier exists, Format format, Zone zone) {
    this.exists = exists;
    this.call = call;
    this.table = table;
    this.hasHeader = format == Format.CSV;
    // With its line breaks spelt out, no text can end a row or forge an event.
    this.output = new Output(format, zone, 1).forTerminal();
    this.out = call.stream("text/event-stream; charset=utf-8");
    call.setHeader("Cache-Control", "no-store");
    call.setHeader("X-Accel-Buffering", "no");
  }

  @Override
  public void rows(Batch rows) {
    send("rows", rows);
  }

  @Override
  public void changed(Batch rows) {
    send("changed", rows);
  }

  @Override
  public void ready() {
    send("ready", exists.getAsBoolean() ? "{}" : "{\"missing\":true}");
  }

  @Override
  public void pause() {
    if (!unsent && System.nanoTime() - sentAt < HEARTBEAT_NANOS) {
      return;
    }
    try {
      if (!unsent) {
        out.write(":\n\n".getBytes(UTF_8));
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    unsent = false;
    sentAt = System.nanoTime();
  }

  @Override
  public void check() {
    call.renewCaller();
    call.requireRead(table.bucket());
  }

  /// Whether it is too late to fail with a status.
  boolean hasBegun() {
    return begun;
  }

  void done() {
    send("done", "{}");
  }

  void fail(Refusal reason) {
    send(
        "dropped",
        Json.object()
            .put("code", reason.code().text())
            .put("message", reason.getMessage())
            .toString());
  }

  private void send(String event, Batch rows) {
    if (rows.rows() == 0 && (!hasHeader || rows.schema().names().equals(columns))) {
      return;
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    output.write(Rows.of(rows.schema(), TimeUnit.NANOSECONDS, List.of(rows)), text, _ -> {});
    byte[] lines = text.toByteArray();
    int start = hasHeader ? endOfLine(lines, 0) : 0;
    if (hasHeader && !rows.schema().names().equals(columns)) {
      columns = rows.schema().names();
      send("columns", Arrays.copyOf(lines, start), 0);
    }
    if (rows.rows() > 0) {
      send(event, lines, start);
    }
  }

  private void send(String event, String line) {
    send(event, (line + "\n").getBytes(UTF_8), 0);
  }

  private void send(String event, byte[] lines, int start) {
    begun = true;
    unsent = true;
    try {
      out.write(("event: " + event + "\n").getBytes(UTF_8));
      for (int from = start, to; from < lines.length; from = to) {
        to = endOfLine(lines, from);
        out.write(DATA);
        out.write(lines, from, to - from);
      }
      out.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Just past the next line feed.
  private static int endOfLine(byte[] lines, int from) {
    int at = from;
    while (lines[at] != '\n') {
      at++;
    }
    return at + 1;
  }
}
