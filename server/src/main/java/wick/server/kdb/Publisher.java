package wick.server.kdb;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.DiskException;
import wick.data.WickException;
import wick.live.BusyException;
import wick.live.Receipt;
import wick.live.Write;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QMessage;
import wick.store.TableName;

/// Takes one connection's rows to the live path.
///
/// Async messages that have arrived together share one write, and so one sync. Their rows are
/// written in order, before the connection waits for more and before any other call is answered.
final class Publisher implements AutoCloseable {
  /// Of the messages that share a write.
  private static final int MOST_BYTES = 2 << 20;

  private static final int MOST_MESSAGES = 16_384;
  private static final Duration RETRY = Duration.ofMillis(100);

  private final Client client;
  private final Commons commons;
  private final List<Update> waiting = new ArrayList<>();
  private final SharedWrite<Update> shared =
      new SharedWrite<>(updates -> storePatiently(byTable(updates)), this::reject);

  /// Rights and tables are looked up once for each write.
  private final Map<String, Intake> intakes = new HashMap<>();

  private long waitingBytes;

  private record Update(TableName table, Batch rows, QMessage message) {}

  Publisher(Client client, Commons commons) {
    this.client = client;
    this.commons = commons;
  }

  /// Returns once the rows are on disk.
  void write(Q table, Q data, Dictionary symbols) {
    Intake intake = intake(Client.name(table));
    Batch rows = intake.rows(data, symbols);
    try {
      store(Map.of(intake.table(), rows));
    } catch (WickException e) {
      throw naming(intake.table(), e);
    }
  }

  /// @param symbols must stay the same until the next [#flush]
  void enqueue(Q table, Q data, Dictionary symbols, QMessage message) {
    if (waiting.isEmpty()) {
      intakes.clear();
      client.renew();
    }
    Intake intake = intakes.computeIfAbsent(Client.name(table), this::intake);
    Batch rows = intake.rows(data, symbols);
    waiting.add(new Update(intake.table(), rows, message));
    // The nulls of columns that were left out take room too.
    waitingBytes += Math.max(message.size(), (long) rows.rows() * rows.schema().size());
    if (waitingBytes > MOST_BYTES || waiting.size() == MOST_MESSAGES) {
      flush();
    }
  }

  private Intake intake(String name) {
    TableName table = client.table(name);
    if (!client.caller().mayWrite(table.bucket())) {
      throw Client.forbidden("write to", table);
    }
    return new Intake(
        table,
        commons.publications().formOf(table, false),
        commons.services().pipelines().find(table));
  }

  /// Stores or rejects each message that is waiting.
  void flush() {
    if (!waiting.isEmpty()) {
      List<Update> updates = List.copyOf(waiting);
      waiting.clear();
      waitingBytes = 0;
      shared.storeOrReject(updates);
    }
  }

  private void reject(Update update, Throwable failure) {
    client.reject(
        update.message(),
        failure instanceof WickException known ? naming(update.table(), known) : failure);
  }

  /// A failure of the disk stays one, and so is logged.
  private static WickException naming(TableName table, WickException failure) {
    WickException named = failure.at(table.toString());
    return failure instanceof DiskException ? new DiskException(named) : named;
  }

  /// An async publisher cannot be told to come again, so it is held up instead.
  private void storePatiently(Map<TableName, Batch> rows) {
    while (true) {
      try {
        store(rows);
        return;
      } catch (BusyException e) {
        if (client.link().isClosed()) {
          throw e;
        }
        LockSupport.parkNanos(RETRY.toNanos());
      }
    }
  }

  private void store(Map<TableName, Batch> rows) {
    List<Write> writes = new ArrayList<>();
    rows.forEach((table, batch) -> writes.add(commons.publications().appending(table, batch)));
    Receipt _ = commons.services().live().write(writes);
  }

  private static Map<TableName, Batch> byTable(List<Update> updates) {
    if (updates.size() == 1) {
      return Map.of(updates.getFirst().table(), updates.getFirst().rows());
    }
    Map<TableName, Batch> joined = new LinkedHashMap<>();
    for (Update update : updates) {
      Batch rows = update.rows();
      joined.computeIfAbsent(update.table(), _ -> rows.emptyCopy()).append(rows, 0, rows.rows());
    }
    return joined;
  }

  @Override
  public void close() {
    flush();
  }
}
