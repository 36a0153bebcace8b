package wick.change;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import wick.data.Progress;
import wick.data.Rows;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.data.Zone;
import wick.query.Notes;
import wick.query.Query;
import wick.query.ReadPolicy;
import wick.query.Selection;
import wick.query.TickScan;
import wick.read.Source;
import wick.read.layout.Hints;
import wick.sort.Order;
import wick.store.Edit;
import wick.store.Snapshot;
import wick.store.Store;
import wick.store.StoredFile;
import wick.store.TableName;

/// Loads files into a table.
///
/// They are read once, into staged files of the table's form, while other writers go on. Only then
/// is the table locked, and the staged rows compared with what it has.
public final class Load {
  private final Store store;
  private final TableName name;
  private final LoadOptions options;
  private final Progress progress;

  private Load(Store store, TableName name, LoadOptions options, Progress progress) {
    this.store = store;
    this.name = name;
    this.options = options;
    this.progress = progress;
  }

  /// Loads what `files` opens, given how they are to be read.
  public static Outcome run(
      Store store,
      TableName name,
      Function<Hints, Source> files,
      LoadOptions options,
      Progress progress) {
    Snapshot table = store.find(name);
    long unit = table == null ? Times.MICRO : table.form().timeUnit().toNanos(1);
    long stamp =
        options.stampTime() ? Math.floorDiv(Times.of(store.clock().instant()), unit) * unit : 0;
    Load load = new Load(store, name, options, progress);
    try (Source source = files.apply(options.hints().withStamp(stamp))) {
      List<String> notes =
          Stream.concat(
                  Notes.ofSkippedFiles(source).stream(), Notes.ofUnreadColumns(source).stream())
              .toList();
      if (source.readings().isEmpty()) {
        return Outcome.unchanged(table).withNotes(notes);
      }
      if (options.commitEachFile()) {
        return load.eachOf(source).withNotes(notes);
      }
      return load.all(source, new Arrivals()).withNotes(notes);
    }
  }

  private Outcome eachOf(Source source) {
    Outcome outcome = Outcome.unchanged(null);
    List<Source> files = source.eachFile();
    Arrivals arrivals = new Arrivals();
    for (int done = 0; done < files.size(); done++) {
      try {
        outcome = outcome.then(all(files.get(done), arrivals));
        arrivals = arrivals.next();
      } catch (WickException e) {
        throw done == 0
            ? e
            : new WickException(
                e.problem(),
                e.remedy()
                    + "; the table keeps the "
                    + Text.count(done, "file")
                    + " before this one",
                e);
      }
    }
    return outcome;
  }

  private Outcome all(Source source, Arrivals arrivals) {
    Fitting fitting = new Fitting(name, store.find(name), source, options);
    boolean keepsAll = options.mode() == LoadOptions.Mode.APPEND;
    Query everything =
        new Query(
            Selection.ALL,
            Zone.UTC,
            fitting.byInFiles(),
            null,
            false,
            List.of(),
            Order.SYM,
            Query.NO_LIMIT);
    try (Edit edit = store.edit(name);
        TickScan scan =
            new TickScan(
                source, everything, new ReadPolicy(options.rejects() != null, keepsAll), progress);
        LoadTarget target =
            scan.run(
                source.schema().names(),
                TickScan.Preparation.NONE,
                () -> new LoadTarget(edit, source, fitting, arrivals))) {
      List<StoredFile> staged = target.files();
      Consumer<Rows> rejects = options.rejects();
      if (rejects != null && scan.report().badRows() > 0) {
        rejects.accept(scan.report().rejects());
      }
      Intake intake =
          new Intake(
              edit,
              source.symbols(),
              source.resources(),
              fitting.planned(),
              target.definition(),
              fitting.layout());
      String detail =
          Text.some(source.readings().stream().map(reading -> reading.input().name()).toList());
      Outcome outcome = intake.load(staged, target.rows(), options.mode(), arrivals, detail);
      return outcome
          .withRepeats(outcome.repeated() + scan.repeats(), outcome.updated())
          .withNotes(fitting.notes());
    }
  }
}
