package wick;

import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.change.Append;
import wick.change.Load;
import wick.change.LoadOptions;
import wick.change.Outcome;
import wick.change.Restore;
import wick.change.Settings;
import wick.change.Upkeep;
import wick.data.Batch;
import wick.data.DiskException;
import wick.data.Interval;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Zone;
import wick.fetch.Fetch;
import wick.fetch.FetchOptions;
import wick.live.Tails;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TableQueries;
import wick.read.Source;
import wick.read.archive.Delivery;
import wick.read.layout.Hints;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.store.Store;
import wick.store.TableName;
import wick.store.Verifier;
import wick.store.Version;

/// One table of a store. Each change is one commit, which is on disk when its method returns, and
/// happens whole or not at all.
public final class Table {
  private final Store store;
  private final Tails tails;
  private final TableName name;
  private final Resources resources;

  Table(Store store, Tails tails, TableName name, Resources resources) {
    this.store = store;
    this.name = name;
    this.resources = resources;
    this.tails = tails;
  }

  public TableName name() {
    return name;
  }

  public boolean exists() {
    return tails.has(name);
  }

  /// The table as it is now, or null if there is none.
  public @Nullable Snapshot find() {
    return tails.find(name);
  }

  /// The folder of Parquet files in which other programs read the table.
  public Path folder() {
    return store.folder().of(name);
  }

  /// Loads files, folders, globs or URLs, and makes the table if need be. Rows that it already has
  /// are not added again.
  public Outcome load(String... sources) {
    return load(List.of(sources), LoadOptions.DEFAULT);
  }

  /// The same, with options.
  public Outcome load(List<String> sources, LoadOptions options) {
    return load(sources, options, FetchOptions.DEFAULT, System.in, Progress.NONE);
  }

  /// The same in full. What URLs give is kept in the store's folder `downloads`, so that loading
  /// again fetches only what has changed.
  ///
  /// @param standardInput is read for the source `-`
  public Outcome load(
      List<String> sources,
      LoadOptions options,
      FetchOptions fetching,
      InputStream standardInput,
      Progress progress) {
    List<String> notes = new ArrayList<>();
    List<String> local = Fetch.localize(sources, fetching, store::downloads, progress, notes::add);
    return load(hints -> Source.open(local, hints, standardInput, resources), options, progress)
        .withNotes(notes);
  }

  /// Loads files that came from elsewhere. Nothing is looked up or fetched by their names.
  public Outcome load(Delivery delivery, LoadOptions options) {
    return load(hints -> Source.open(delivery, hints, resources), options, Progress.NONE);
  }

  private Outcome load(Function<Hints, Source> files, LoadOptions options, Progress progress) {
    return Load.run(flushed(), name, files, options, progress);
  }

  /// Adds ticks, and makes the table if need be. Every one counts, unless the table has a key.
  public Outcome append(Ticks ticks) {
    return append(ticks.toBatch());
  }

  /// The same for a batch with `time` and `sym`, such as one of a [Result].
  public Outcome append(Batch rows) {
    return Append.run(flushed(), name, rows, resources);
  }

  /// Starts a request for bars of a length such as `10s`, `5m` or `1d`.
  public Request bars(String every) {
    return new Request(this, Interval.parse(every));
  }

  /// Starts a request for ticks.
  public Request ticks() {
    return new Request(this, null);
  }

  /// Answers a query from one version of the table.
  public Result query(Query query, AsOf asOf) {
    return new Result(
        TableQueries.answer(tails.read(name, asOf), query, resources),
        query.zone(),
        resources.threads());
  }

  /// The table's definition, files and symbols at one version.
  public Snapshot describe(AsOf asOf) {
    return tails.read(name, asOf);
  }

  /// Every version, the oldest first.
  public List<Version> history() {
    // A table that has only been written live gets its first version now.
    return (store.latestVersion(name) == 0 ? flushed() : store).history(name);
  }

  /// Makes the table with no rows.
  ///
  /// @param columns empty to leave them to the first load
  public Outcome create(Schema columns, Settings settings) {
    return upkeep().create(columns, settings);
  }

  /// Changes roles, key or partitions. No row is lost by it.
  public Outcome set(Settings settings) {
    return upkeep().set(settings);
  }

  /// Removes the selected rows. [#restore] brings them back for seven days.
  ///
  /// @param zone that of the selection's conditions on times
  public Outcome delete(Selection selection, Zone zone) {
    return remove(upkeep -> upkeep.delete(selection, zone));
  }

  /// Removes the table. [#restore] brings it back for seven days.
  public Outcome drop() {
    return remove(upkeep -> {
      tails.showHeld(name); // So that a restore brings those rows back too.
      return upkeep.drop();
    });
  }

  /// Undoes the latest delete, replace or drop that is not yet undone.
  public Outcome restore() {
    return restore(0);
  }

  /// Undoes what one version did to the rows, as a new version. Later writes stay.
  public Outcome restore(long version) {
    return Restore.run(flushed(), name, version, resources);
  }

  /// Merges small and overlapping files.
  ///
  /// @param all writes every file and summary again
  public Outcome compact(boolean all) {
    return upkeep().compact(all);
  }

  /// Checks every file against its checksum, and gives a sentence for each fault.
  public List<String> verify() {
    return Verifier.faults(flushed(), name, resources);
  }

  /// A damaged file may stop a flush, and removing its rows is then the way out.
  private Outcome remove(Function<Upkeep, Outcome> removal) {
    Upkeep upkeep = new Upkeep(store, name, resources);
    try {
      tails.flush(name);
    } catch (DiskException _) {
      Outcome ofFiles = removal.apply(upkeep);
      return ofFiles.then(removal.apply(upkeep()));
    }
    return removal.apply(upkeep);
  }

  private Upkeep upkeep() {
    return new Upkeep(flushed(), name, resources);
  }

  /// A change comes after every live write that was acknowledged before it.
  private Store flushed() {
    tails.flush(name);
    return store;
  }

  Clock clock() {
    return store.clock();
  }
}
