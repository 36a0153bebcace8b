package wick.server.auth;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.store.Database;
import wick.store.Store;

/// The accounts' part of the catalog, with a copy in memory that is checked at each use.
final class Registry implements AutoCloseable {
  private final Clock clock;
  private final Database writer;

  /// A connection of its own, so that no request waits behind a change.
  private final Database reader;

  private volatile Roster known;

  Registry(Store store) {
    this.clock = store.clock();
    this.writer = store.connect();
    this.reader = store.connect();
    this.known = Roster.read(reader);
  }

  /// Everything that any process has committed. Costs one look at a counter.
  Roster roster() {
    Roster roster = known;
    if (roster.revision() != Roster.revisionIn(reader)) {
      roster = Roster.read(reader);
      known = roster;
    }
    return roster;
  }

  /// The names of the buckets that have tables.
  List<String> bucketsInUse() {
    return reader.all(
        row -> row.getString(1), "SELECT DISTINCT bucket FROM tables WHERE NOT dropped");
  }

  boolean wasDeletedLately(String bucket) {
    long since = now().minus(Store.RESTORABLE.plusDays(1)).toEpochMilli();
    return reader.number(
            "SELECT count(*) FROM deleted_buckets WHERE name = ? AND time > ?", bucket, since)
        > 0;
  }

  /// Does all of `work` or none. No other change comes between its start and its end, and [#roster]
  /// does not show its statements until then.
  <T> T change(Supplier<T> work) {
    List<T> result = new ArrayList<>();
    writer.atomically(() -> {
      result.add(work.get());
      writer.run("UPDATE accounts_revision SET number = number + 1");
    });
    return result.getFirst();
  }

  /// Runs one statement of a [#change].
  void run(String sql, @Nullable Object... arguments) {
    writer.run(sql, arguments);
  }

  /// To the millisecond, as times are kept.
  Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }

  @Override
  public void close() {
    try (writer) {
      reader.close();
    }
  }
}
