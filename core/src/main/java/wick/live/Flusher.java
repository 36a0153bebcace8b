package wick.live;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import wick.data.Parallel;
import wick.data.Times;
import wick.journal.Entry;
import wick.journal.JournalWriter;
import wick.store.Flushed;
import wick.store.TableName;

/// Flushes, merges and expires tables in the background, and holds writers back when it falls
/// behind. Any thread may use it.
final class Flusher implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("wick");

  /// Several, so that a table which is being written again holds up no other.
  private static final int THREADS = 3;

  private static final Duration TICK = Duration.ofMillis(50);
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final Duration EXPIRY = Duration.ofMinutes(10);
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /// Each write costs its readers some work, however few its rows.
  private static final int FLUSH_WRITES = 1 << 16;

  /// A quiet table is flushed when it keeps so much of the journal from being freed.
  private static final long FLUSH_BYTES = 64 << 20;

  /// Past this, a table's writers wait, since every reader would have to settle it all first.
  private static final long MOST_ROWS = 3 << 20;

  private static final long MOST_BYTES = 1L << 30;

  private final Tails tails;
  private final JournalWriter writer;
  private final Function<TableName, Care> care;
  private final Map<TableName, State> states = new ConcurrentHashMap<>();
  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          THREADS, Thread.ofPlatform().daemon().name("flush-", 1).factory());
  private final ScheduledExecutorService clock =
      Executors.newScheduledThreadPool(
          2, Thread.ofPlatform().daemon().name("upkeep-", 1).factory());
  private final Object room = new Object();
  private final LongAdder flushes = new LongAdder();
  private final Troubles troubles = new Troubles(LOG);
  private final LongAdder repeats = new LongAdder();
  private volatile boolean isJournalFull;

  private static final class State {
    final AtomicBoolean isFlushing = new AtomicBoolean();
    volatile long flushed;

    /// False while its flush waits for something else, which must not hold its writers up.
    volatile boolean isSettling = true;

    /// By [System#nanoTime]: since when it has had unflushed writes, and when to try again.
    volatile long since = System.nanoTime();

    volatile long notBefore = since;
    volatile boolean isUrgent;
  }

  Flusher(Tails tails, JournalWriter writer, Function<TableName, Care> care) {
    this.tails = tails;
    this.writer = writer;
    this.care = care;
    tails.journal().tables().forEach(this::hurry);
    every("look after the journal", TICK, this::tick);
    every("look after the store", EXPIRY, this::expire);
  }

  private void every(String job, Duration pause, Runnable work) {
    Future<?> _ =
        clock.scheduleWithFixedDelay(
            () -> troubles.attempt(job, work), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private State state(TableName name) {
    return states.computeIfAbsent(name, _ -> new State());
  }

  /// Has a table flushed soon.
  void hurry(TableName name) {
    state(name).isUrgent = true;
  }

  /// Waits until a table may be written to, and starts its flush if that is due.
  void awaitRoom(TableName name) {
    State state = state(name);
    flushIfDue(name, state);
    if (hasRoom(name, state)) {
      return;
    }
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    synchronized (room) {
      try {
        while (!hasRoom(name, state)) {
          if (System.nanoTime() - deadline > 0) {
            throw new BusyException(
                "the disk has fallen behind the writes to " + name,
                "send them again shortly",
                null);
          }
          room.wait(TICK.toMillis());
        }
      } catch (InterruptedException e) {
        throw Parallel.interrupted(e);
      }
    }
  }

  private boolean hasRoom(TableName name, State state) {
    return !isJournalFull
        && (!state.isSettling
            || tails
                .journal()
                .about(
                    name,
                    state.flushed,
                    entries ->
                        Entry.rows(entries) < MOST_ROWS && entries.size() < 4 * FLUSH_WRITES));
  }

  private void tick() {
    for (TableName name : tails.journal().tables()) {
      State state = state(name);
      flushIfDue(name, state);
      // Subscribers must have what has been flushed, before the journal lets go of it.
      long flushed = state.flushed;
      if (tails.journal().about(name, 0, entries -> !Entry.upTo(entries, flushed).isEmpty())) {
        Tail tail = tails.tailIfRead(name);
        if (tail != null) {
          troubles.attempt("read " + name, tail::catchUp);
        }
        writer.forget(name, flushed);
      }
    }
    isJournalFull = writer.bytes() > MOST_BYTES;
    try {
      writer.trim();
    } catch (IOException e) {
      throw tails.store().folder().cannotWrite(e);
    }
  }

  private void flushIfDue(TableName name, State state) {
    if (!state.isFlushing.get()
        && isDue(name, state)
        && state.isFlushing.compareAndSet(false, true)) {
      workers.execute(() -> flush(name, state));
    }
  }

  private boolean isDue(TableName name, State state) {
    Care wanted = care.apply(name);
    long now = System.nanoTime();
    return tails
        .journal()
        .about(
            name,
            state.flushed,
            entries -> {
              if (entries.isEmpty()) {
                state.since = now;
                return false;
              }
              return now - state.notBefore >= 0
                  && (state.isUrgent
                      || Duration.ofNanos(now - state.since).compareTo(wanted.flushEvery()) >= 0
                      || Entry.rows(entries) >= Math.min(wanted.flushRows(), Care.USUAL.flushRows())
                      || entries.size() >= FLUSH_WRITES
                      || writer.end() - entries.getFirst().position() >= FLUSH_BYTES);
            });
  }

  private void flush(TableName name, State state) {
    long start = System.nanoTime();
    state.isUrgent = false;
    boolean isDone =
        troubles.attempt(
                flushOf(name),
                () -> {
                  long had = tails.store().standing(name).flushed().repeats();
                  tails.flush(name, settling -> state.isSettling = settling);
                  Flushed now = tails.store().standing(name).flushed();
                  repeats.add(Math.max(0, now.repeats() - had));
                  state.flushed = now.position();
                  state.since = start;
                  flushes.increment();
                  synchronized (room) {
                    room.notifyAll();
                  }
                })
            && troubles.attempt("merge the files of " + name, () -> tails.changes(name).merge());
    if (!isDone) {
      state.isUrgent = true;
      state.notBefore = System.nanoTime() + RETRY.toNanos();
    }
    state.isFlushing.set(false);
  }

  /// Removes what each table's retention has run out for, and the files that nothing needs.
  void expire() {
    for (TableName name : tails.names()) {
      Duration retention = care.apply(name).retention();
      if (retention != null) {
        troubles.attempt(
            "expire rows of " + name,
            () -> {
              tails.flush(name);
              tails
                  .changes(name)
                  .expire(Times.of(tails.store().clock().instant().minus(retention)));
            });
      }
    }
    tails.store().sweep();
  }

  long unflushedRows() {
    return tails.journal().tables().stream()
        .mapToLong(name ->
            tails.journal().about(name, tails.store().standing(name).position(), Entry::rows))
        .sum();
  }

  long flushes() {
    return flushes.sum();
  }

  long failures() {
    return troubles.failures();
  }

  /// Whether some table has rows in the journal that its last flush failed to move.
  boolean isFailing() {
    return tails.journal().tables().stream().map(Flusher::flushOf).anyMatch(troubles::isFailing);
  }

  private static String flushOf(TableName name) {
    return "flush " + name;
  }

  long repeats() {
    return repeats.sum();
  }

  /// Flushes every table. What cannot be flushed stays safe in the journal.
  @Override
  public void close() {
    clock.close();
    workers.close();
    for (TableName name : tails.journal().tables()) {
      boolean isDone =
          troubles.attempt(
              flushOf(name),
              () -> {
                tails.flush(name);
                Tail tail = tails.tailIfRead(name);
                if (tail != null) {
                  tail.catchUp();
                }
                writer.forget(name, Long.MAX_VALUE);
              });
      if (!isDone) {
        LOG.log(
            Level.WARNING,
            "The last flush of "
                + name
                + " failed. Its rows are safe in the journal, and the next start flushes them.");
      }
    }
  }
}
