package wick.cli.publish;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.json.JsonMapper;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.data.Batch;
import wick.data.Parallel;
import wick.data.Rows;
import wick.data.Text;
import wick.data.WickException;
import wick.data.Zone;
import wick.server.pipeline.PublishForm;
import wick.write.Format;
import wick.write.Output;

/// Sends rows to one table of a server, in order, a request at a time.
public final class Publisher {
  private static final String PATH = "/api/publish";

  /// The pauses double from the first, and come to most of a minute: enough for a restart.
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);

  private static final int MOST_RETRIES = 9;

  private final Client client;
  private final String table;
  private final boolean stamp;
  private final PublishForm form;
  private long stored;

  /// Rows that the server may have stored without saying so.
  private long unsure;

  /// Asks the server what the table takes.
  public Publisher(Client client, String table, boolean stamp) {
    this.client = client;
    this.table = table;
    this.stamp = stamp;
    try (Reply reply = client.send(addressed(Request.get(PATH)))) {
      this.form = JsonMapper.shared().treeToValue(reply.json(), PublishForm.class);
    }
  }

  public PublishForm form() {
    return form;
  }

  /// The rows that the server has acknowledged, repeats included.
  public long stored() {
    return stored;
  }

  /// Sends as one file all that `reader` gives its sink. It runs on another thread, and rows that
  /// it gave before failing are still sent.
  public void publish(Consumer<Consumer<Batch>> reader) {
    Outbox outbox = new Outbox();
    Thread.ofPlatform().daemon().start(() -> read(reader, outbox));
    try {
      for (Batch rows = outbox.take(); rows != null; rows = outbox.take()) {
        send(rows);
      }
    } catch (WickException e) {
      throw new WickException(e.problem() + " (" + outcome() + ")", e.remedy(), e);
    } finally {
      outbox.close(null);
    }
  }

  private void read(Consumer<Consumer<Batch>> reader, Outbox outbox) {
    try (CopyNumbers copies = new CopyNumbers()) {
      // Stamped rows are never repeats, so they need no numbers.
      reader.accept(rows -> outbox.add(stamp ? rows : copies.number(rows)));
      outbox.close(null);
    } catch (RuntimeException | Error e) {
      outbox.close(e);
    }
  }

  private String outcome() {
    return Text.count(stored, "row")
        + " stored"
        + (unsure > 0 ? Text.format(", and perhaps the next %,d", unsure) : "")
        + (stored + unsure > 0 && form.repeatable() ? "; publishing again doubles none" : "");
  }

  private void send(Batch rows) {
    Request request =
        addressed(Request.post(PATH))
            .with("decimal", "point")
            .sending("text/csv", csvOf(rows)::writeTo)
            .repeatable();
    for (int retries = 0; !trySending(request, rows.rows(), retries == MOST_RETRIES); retries++) {
      pause(FIRST_PAUSE.multipliedBy(1L << retries));
    }
    stored += rows.rows();
    unsure = 0;
  }

  /// False if the connection failed, and sending again can double no row.
  private boolean trySending(Request request, int rows, boolean isLastTry) {
    try (Reply reply = client.send(request)) {
      reply.transferTo(OutputStream.nullOutputStream());
      return true;
    } catch (WickException e) {
      boolean isLost = e.getCause() instanceof IOException;
      unsure = isLost && !(e.getCause() instanceof ConnectException) ? rows : unsure;
      if (!isLost || isLastTry || (unsure > 0 && !form.repeatable())) {
        throw e;
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Request addressed(Request request) {
    return request.with("table", table).with("stamp-time", stamp ? "true" : null);
  }

  private static ByteArrayOutputStream csvOf(Batch rows) {
    ByteArrayOutputStream csv = new ByteArrayOutputStream();
    new Output(Format.CSV, Zone.UTC, 1)
        .write(
            Rows.of(rows.schema(), rows.refine(TimeUnit.MILLISECONDS), List.of(rows)),
            csv,
            _ -> {});
    return csv;
  }

  private static void pause(Duration length) {
    try {
      Thread.sleep(length);
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
  }
}
