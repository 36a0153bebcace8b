package wick.live;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.journal.Journal;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.store.Standing;
import wick.store.Store;
import wick.store.TableName;

/// A store's tables with the live writes that are still in its journal. Any thread may use it, in
/// any process.
public final class Tails {
  private static final long MANY_ROWS = 1 << 18;

  /// One that takes longer may be waiting for another change.
  private static final Duration USUAL_FLUSH = Duration.ofMillis(500);

  private final Store store;
  private final Resources resources;
  private final Journal journal;
  private final Map<TableName, Tail> tails = new ConcurrentHashMap<>();

  private final Map<TableName, CountDownLatch> flushes = new ConcurrentHashMap<>();

  public Tails(Store store, Resources resources) {
    this.store = store;
    this.resources = resources;
    this.journal = new Journal(store);
  }

  /// The table with every write that has been acknowledged, or null if there is none.
  public @Nullable Snapshot find(TableName name) {
    awaitFlush(name);
    // A name that nobody has written to must leave nothing behind.
    return journal.about(name, 0, List::isEmpty) ? store.find(name) : tail(name).read();
  }

  /// Whether [#find] would give one. This settles no rows.
  public boolean has(TableName name) {
    long end = journal.about(name, 0, entries -> entries.isEmpty() ? 0 : entries.getLast().end());
    Standing standing = store.standing(name);
    return standing.table() != null || end > standing.position();
  }

  /// A table that must exist. An earlier version has only what had been flushed.
  public Snapshot read(TableName name, AsOf asOf) {
    Snapshot table = asOf.equals(AsOf.LATEST) ? find(name) : null;
    return table != null ? table : store.read(name, asOf);
  }

  /// The tables of some buckets, by name.
  public List<Snapshot> all(Predicate<String> buckets) {
    return names().stream()
        .filter(name -> buckets.test(name.bucket()))
        .map(this::find)
        .filter(Objects::nonNull)
        .toList();
  }

  /// The name of every table, in order.
  public List<TableName> names() {
    Set<TableName> written = Set.copyOf(journal.tables());
    Set<TableName> names = new HashSet<>(store.names());
    written.stream().filter(name -> !names.contains(name) && has(name)).forEach(names::add);
    return names.stream()
        .sorted(Comparator.comparing(TableName::bucket).thenComparing(TableName::name))
        .toList();
  }

  /// Puts the table's acknowledged writes into its files, as every other change needs first.
  public void flush(TableName name) {
    flush(name, _ -> {});
  }

  /// @param settling as in [LiveChanges#flush]
  void flush(TableName name, Consumer<Boolean> settling) {
    Tail tail = tailIfRead(name);
    if (tail != null) {
      tail.followCommits();
    }
    CountDownLatch done = new CountDownLatch(1);
    flushes.put(name, done);
    try {
      changes(name).flush(settling);
    } finally {
      flushes.remove(name, done);
      done.countDown();
    }
  }

  /// Settling again the many rows that a flush has in hand would take a core from the writers.
  private void awaitFlush(TableName name) {
    CountDownLatch flush = flushes.get(name);
    try {
      if (flush != null && tail(name).unsettledRows() > MANY_ROWS) {
        boolean _ = flush.await(USUAL_FLUSH.toNanos(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
  }

  /// Checks some writes, and then puts each in its table's files, after those in the journal.
  public void commit(List<Write> writes, Function<TableName, Care> care) {
    long now = Times.of(store.clock().instant());
    List<Plan.Admitted> admitted =
        writes.stream()
            .map(write -> Plan.of(this, write.table()).admit(write, now, care.apply(write.table())))
            .filter(write -> write.rows().rows() > 0)
            .toList();
    checkRoomFor(admitted.stream().filter(write -> !has(write.heading().table())).count());
    for (Plan.Admitted write : admitted) {
      TableName name = write.heading().table();
      flush(name);
      changes(name).write(write.heading(), write.rows());
      changes(name).merge();
    }
  }

  void checkRoomFor(long newTables) {
    if (newTables > 0 && names().size() + newTables > Limits.TABLES) {
      throw new WickException(
          Text.format("the store would have over %,d tables", Limits.TABLES),
          "put symbols and ids in tags, not in the names of measurements");
    }
  }

  public void flushAll() {
    journal.tables().forEach(this::flush);
  }

  /// Flushes a table, and shows the rows that it holds from before a time. Returns how many.
  public long rollover(TableName name, long before) {
    flush(name);
    return changes(name).rollover(before);
  }

  /// Shows all the held rows that are in a table's files.
  public void showHeld(TableName name) {
    long _ = changes(name).rollover(Long.MAX_VALUE);
  }

  /// Makes a damaged journal readable, and gives a sentence for each stretch that was lost.
  public List<String> repair() {
    try (Closeable _ = own()) {
      return journal.repair();
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
  }

  Closeable own() throws IOException {
    Closeable lock = store.tryToOwnJournal();
    if (lock == null) {
      throw new WickException(
          "another server is running on the store " + store.folder(),
          "stop that one first, or give this one another --store");
    }
    return lock;
  }

  Store store() {
    return store;
  }

  Journal journal() {
    return journal;
  }

  LiveChanges changes(TableName name) {
    return new LiveChanges(store, journal, name, resources);
  }

  Tail tail(TableName name) {
    return tails.computeIfAbsent(name, _ -> new Tail(store, journal, name, resources));
  }

  @Nullable Tail tailIfRead(TableName name) {
    return tails.get(name);
  }

  Collection<Tail> tails() {
    return tails.values();
  }
}
