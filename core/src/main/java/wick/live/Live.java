package wick.live;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.Schema;
import wick.data.Times;
import wick.data.WickException;
import wick.journal.JournalWriter;
import wick.journal.RecordEncoder;
import wick.journal.UnsyncedException;
import wick.store.Snapshot;
import wick.store.TableDefinition;
import wick.store.TableName;

/// Takes live writes for a store. One process has it at a time, and any thread may use it.
public final class Live implements AutoCloseable {
  /// How long a failed write counts against health. A proxy sends nothing to a server that is
  /// unwell, so there may be no later write to show that the disk has recovered.
  private static final Duration SUSPICION = Duration.ofSeconds(30);

  private final Tails tails;
  private final Function<TableName, Care> care;
  private final Closeable ownership;
  private final JournalWriter writer;
  private final Flusher flusher;
  private final Map<TableName, Plan> plans = new ConcurrentHashMap<>();

  /// A write that changes a table's definition is alone, so that the journal has writes in the
  /// order that they were checked in wherever that matters.
  private final ReadWriteLock turns = new ReentrantReadWriteLock();

  private final LongAdder written = new LongAdder();
  private final LongAdder dropped = new LongAdder();
  private final LongAdder refused = new LongAdder();
  private volatile boolean isClosed;
  private volatile Instant suspectUntil = Instant.MIN;

  /// What has happened since the start, and how things stand.
  ///
  /// @param written rows that were acknowledged, repeats included
  /// @param dropped rows that did not fit their table
  /// @param repeats rows that a table already had, counted as they are flushed
  /// @param refused writes that were told to come again
  public record Counts(
      long written,
      long dropped,
      long repeats,
      long refused,
      long unflushedRows,
      long journalBytes,
      long syncs,
      long flushes,
      long flushFailures,
      long subscribers) {}

  private Live(Tails tails, Function<TableName, Care> care, Closeable ownership)
      throws IOException {
    this.tails = tails;
    this.care = care;
    this.ownership = ownership;
    // Positions must go on rising, also in a store that was copied without its journal.
    long least = tails.store().furthestFlush();
    if (tails.journal().end() < least) {
      tails.flushAll();
    }
    this.writer = tails.journal().own(least);
    this.flusher = new Flusher(tails, writer, care);
  }

  /// Refuses a store that another process writes to, or whose journal is damaged.
  ///
  /// @param care is asked at each write, and so must be quick
  public static Live open(Tails tails, Function<TableName, Care> care) {
    try {
      Closeable ownership = tails.own();
      try {
        return new Live(tails, care, ownership);
      } catch (IOException | RuntimeException | Error e) {
        ownership.close();
        throw e;
      }
    } catch (IOException e) {
      throw tails.store().folder().cannotWrite(e);
    }
  }

  /// Returns once the rows are on disk, and every reader sees them. Keeps none of the batches.
  ///
  /// @param writes each for another table. They are stored together or not at all.
  /// @throws BusyException if the disk is full or has fallen behind. Nothing is stored then.
  /// @throws DiskException if it has failed otherwise. The rows may have been stored.
  public Receipt write(List<Write> writes) {
    try {
      refuseIfClosed();
      for (Write write : writes) {
        if (plans.containsKey(write.table())) {
          flusher.awaitRoom(write.table());
        }
      }
      Receipt receipt = tryWrite(writes, false);
      return receipt != null ? receipt : requireNonNull(tryWrite(writes, true));
    } catch (BusyException e) {
      refused.increment();
      throw e;
    }
  }

  /// Null if a table must change, and the write is not alone.
  private @Nullable Receipt tryWrite(List<Write> writes, boolean isAlone) {
    Lock turn = isAlone ? turns.writeLock() : turns.readLock();
    turn.lock();
    try (RecordEncoder encoder = RecordEncoder.take()) {
      refuseIfClosed();
      long now = Times.of(tails.store().clock().instant());
      List<Plan.Checked> checked = new ArrayList<>();
      for (Write write : writes) {
        checked.add(plan(write.table()).check(write, now, care.apply(write.table()), encoder));
        if (checked.getLast().needs() != null && !isAlone) {
          return null;
        }
      }
      if (isAlone) {
        checkTableCount(checked);
        checked.forEach(this::checkRoom);
      }
      append(checked);
      return acknowledge(checked);
    } finally {
      turn.unlock();
    }
  }

  /// What the next write to a table is checked against, or null if there is no such table. Unlike a
  /// read of the table, this settles no rows, so it is quick enough to ask at each write.
  public @Nullable TableDefinition definition(TableName name) {
    turns.readLock().lock();
    try {
      return plan(name).definition();
    } finally {
      turns.readLock().unlock();
    }
  }

  private Plan plan(TableName name) {
    Plan known = plans.get(name);
    if (known != null && known.base().version() == tails.store().latestVersion(name)) {
      return known;
    }
    Plan fresh = Plan.of(tails, name);
    plans.compute(name, (_, _) -> fresh.definition() == null ? null : fresh);
    return fresh;
  }

  private void checkTableCount(List<Plan.Checked> checked) {
    long fresh =
        checked.stream()
            .filter(write -> write.needs() != null && !plans.containsKey(write.table()))
            .count();
    tails.checkRoomFor(fresh);
  }

  /// A write that cannot be flushed would hold up every change of its table, a delete too, and in
  /// the end fill the journal for all tables.
  private void checkRoom(Plan.Checked write) {
    TableDefinition needs = write.needs();
    if (needs != null) {
      Snapshot table = tails.store().find(write.table());
      try {
        tails.store().checkRoom(table, needs.form());
      } catch (WickException e) {
        throw new BusyException(e.problem(), "make room on the disk, and send the rows again", e);
      }
    }
  }

  private void append(List<Plan.Checked> checked) {
    List<ByteBuffer> records = new ArrayList<>();
    for (Plan.Checked write : checked) {
      if (write.record() != null) {
        records.add(write.record());
      }
    }
    try {
      if (!records.isEmpty()) {
        writer.append(records);
        suspectUntil = Instant.MIN;
      }
    } catch (IOException e) {
      suspectUntil = tails.store().clock().instant().plus(SUSPICION);
      WickException failure = tails.store().folder().cannotWrite(e);
      throw e instanceof UnsyncedException
          ? failure
          : new BusyException(
              failure.problem(), "make room on its disk, and send the rows again", e);
    }
  }

  private Receipt acknowledge(List<Plan.Checked> checked) {
    Receipt all = Receipt.NONE;
    for (Plan.Checked write : checked) {
      if (write.needs() != null) {
        plans.put(write.table(), Plan.of(tails, write.table()));
        // Other programs then find the table's folder, and queries its summaries.
        flusher.hurry(write.table());
      }
      Tail tail = tails.tailIfRead(write.table());
      if (tail != null) {
        tail.wakeSubscribers();
      }
      all = all.plus(write.receipt());
    }
    written.add(all.accepted());
    dropped.add(all.dropped());
    return all;
  }

  /// Makes a table of these columns, or adds those that it lacks.
  ///
  /// @param holds whether its live writes wait for a rollover
  public void declare(
      TableName name, Schema columns, String time, @Nullable String symbol, boolean holds) {
    tails.flush(name);
    if (!holds) {
      rollover(name, Long.MAX_VALUE);
    }
    tails.changes(name).declare(new Declaration(columns, time, symbol, holds));
  }

  /// Flushes a table, and shows the rows that it holds from before a time, all at once. Returns how
  /// many.
  @CanIgnoreReturnValue
  public long rollover(TableName name, long before) {
    return tails.rollover(name, before);
  }

  /// Removes the rows whose retention has run out. This also happens by itself.
  public void enforceRetention() {
    flusher.expire();
  }

  /// Follows a table, which need not exist yet. Rows that wait for a rollover are news at once.
  public Subscription subscribe(TableName name) {
    refuseIfClosed();
    return tails.tail(name).subscribe();
  }

  /// Drops every subscriber, after what it has been offered.
  public void endSubscriptions() {
    tails.tails().forEach(tail -> tail.dropSubscribers(stopping()));
  }

  /// False while flushes, or writes to the journal, are failing.
  public boolean isHealthy() {
    return !flusher.isFailing() && tails.store().clock().instant().isAfter(suspectUntil);
  }

  public Counts counts() {
    return new Counts(
        written.sum(),
        dropped.sum(),
        flusher.repeats(),
        refused.sum(),
        flusher.unflushedRows(),
        writer.bytes(),
        writer.syncs(),
        flusher.flushes(),
        flusher.failures(),
        tails.tails().stream().mapToLong(Tail::subscribers).sum());
  }

  private void refuseIfClosed() {
    if (isClosed) {
      throw stopping();
    }
  }

  private static BusyException stopping() {
    return new BusyException("the server is stopping", "try again once it is back", null);
  }

  /// Waits for the writes under way, and flushes every table.
  @Override
  public void close() {
    turns.writeLock().lock();
    try {
      if (isClosed) {
        return;
      }
      isClosed = true;
    } finally {
      turns.writeLock().unlock();
    }
    try (ownership;
        writer) {
      flusher.close();
      endSubscriptions();
    } catch (IOException e) {
      throw tails.store().folder().cannotWrite(e);
    }
  }
}
