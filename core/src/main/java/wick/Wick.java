package wick;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import wick.data.Resources;
import wick.live.Care;
import wick.live.Live;
import wick.live.Tails;
import wick.live.Write;
import wick.store.Backup;
import wick.store.Disk;
import wick.store.Snapshot;
import wick.store.Store;
import wick.store.TableName;

/// A store of tables. Any number of threads, and of other processes, may use it at once.
///
/// ```java
/// try (Wick wick = Wick.open(Path.of("store"))) {
///   Table fx = wick.table("fx");
///   fx.load("currency_data");
///   try (Result bars = fx.bars("1d").from("2020-03").to("2020-06").run()) {
///     bars.writeTo(Path.of("ohlc.csv"));
///   }
/// }
/// ```
public final class Wick implements AutoCloseable {
  private final Store store;
  private final Tails tails;
  private final Resources resources;

  private Wick(Store store, Resources resources) {
    this.store = store;
    this.tails = new Tails(store, resources);
    this.resources = resources;
  }

  /// The folder that `WICK_STORE` names, or else `~/.wick`.
  public static Path defaultFolder() {
    String named = System.getenv("WICK_STORE");
    if (named != null && !named.isEmpty()) {
      return Path.of(named);
    }
    return Path.of(
        requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")), ".wick");
  }

  /// Opens a store that uses every core. The folder is made when something is first written.
  public static Wick open(Path folder) {
    return open(folder, Resources.ofMachine());
  }

  /// Opens a store whose loads and queries each keep within `resources`.
  public static Wick open(Path folder, Resources resources) {
    return open(new Store(folder, new Disk(), Clock.systemUTC()), resources);
  }

  /// Takes over a store that has its own disk or clock.
  public static Wick open(Store store, Resources resources) {
    return new Wick(store, resources);
  }

  /// The table called `BUCKET/TABLE`, or by a bare name. It need not exist yet.
  public Table table(String name) {
    return table(TableName.parse(name));
  }

  public Table table(TableName name) {
    return new Table(store, tails, name, resources);
  }

  /// Every table as it is now, by name.
  public List<Snapshot> tables() {
    return tables(_ -> true);
  }

  /// Their names, at less cost.
  public List<TableName> tableNames() {
    return tails.names();
  }

  /// The tables of the buckets that pass a test, by name.
  public List<Snapshot> tables(Predicate<String> buckets) {
    return tails.all(buckets);
  }

  /// Starts to take live writes, which one process at a time can do. Close the result first.
  ///
  /// @param care is asked at each write, and so must be quick
  public Live live(Function<TableName, Care> care) {
    return Live.open(tails, care);
  }

  /// Stores writes by the rules of [#live], but straight in files, so that it works beside a
  /// server. All are checked first, and each then makes one version of its table.
  public void commit(List<Write> writes, Function<TableName, Care> care) {
    tails.commit(writes, care);
  }

  /// Makes a damaged journal readable, and gives a sentence for each stretch that was lost.
  public List<String> repairJournal() {
    return tails.repair();
  }

  /// Copies the store as it is at one instant to a new folder, which is then a store itself.
  /// Returns notes on what it left out.
  public List<String> backUpTo(Path folder) {
    tails.flushAll();
    return Backup.copy(store, folder);
  }

  /// Checks every table, and gives the faults of each. A store that is not there is an error.
  public Map<TableName, List<String>> verify() {
    store.folder().refuseIfMissing();
    Map<TableName, List<String>> faults = new LinkedHashMap<>();
    tables().forEach(table -> faults.put(table.name(), table(table.name()).verify()));
    return faults;
  }

  /// The catalog and files beneath the tables, for a server that keeps its own records there.
  public Store store() {
    return store;
  }

  /// Refuses a path within the store, where no file of the caller's belongs.
  public void refuseToWriteIn(Path path) {
    store.folder().refuseToWriteIn(path);
  }

  @Override
  public void close() {
    store.close();
  }
}
