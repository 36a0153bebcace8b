package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wick.data.Names;
import wick.data.Progress;
import wick.data.Rows;
import wick.data.Text;
import wick.read.Source;

/// Answers a query from files.
public final class FileQueries {
  private final Source source;
  private final FileColumns columns;
  private final Query query;
  private final TickScan scan;
  private final List<String> notes = new ArrayList<>();

  private FileQueries(FileColumns columns, Query query, ReadPolicy policy, Progress progress) {
    this.source = columns.source();
    this.columns = columns;
    this.query = query;
    this.scan = new TickScan(source, query, policy, progress);
  }

  /// Reads all of `source`, which serves one query and stays open while the answer is in use.
  public static Answer answer(Source source, Query query, ReadPolicy policy, Progress progress) {
    FileColumns columns = new FileColumns(source, false);
    columns.refuseMixedKinds();
    FileQueries queries =
        new FileQueries(columns, columns.resolve(query, List.of(Names.SYM)), policy, progress);
    try {
      queries.notes.addAll(Notes.ofSkippedFiles(source));
      return query.bars() == null ? queries.ticks() : queries.bars(columns);
    } catch (RuntimeException e) {
      queries.scan.close();
      throw e;
    }
  }

  private Answer ticks() {
    List<String> shown =
        query.columns().isEmpty()
            ? source.schema().names()
            : columns.findAll(query.columns(), "--columns");
    if (query.columns().isEmpty()) {
      notes.addAll(Notes.ofUnreadColumns(source));
    }
    List<String> read = Stream.concat(shown.stream(), query.by().stream()).toList();
    TicksTarget target =
        scan.run(
            read,
            TickScan.Preparation.NONE,
            () ->
                query.last()
                    ? new LastTarget(columns, shown, query)
                    : new TickTarget(columns, shown, query));
    return finish(target, target::ticks, target.rows());
  }

  private Answer bars(FileColumns files) {
    BarPlan plan = BarPlan.of(files, query);
    BarInputs inputs = plan.inputs();
    // Bids were chosen because the first rows have no trades, so see whether the rest have any.
    boolean watchForTrades =
        requireNonNull(query.bars()).price() == null
            && inputs.prices().contains(Names.BID)
            && files.alwaysHas(Names.PRICE);
    List<String> read = new ArrayList<>(inputs.columns());
    read.addAll(query.by());
    read.addAll(watchForTrades ? List.of(Names.PRICE) : List.of());
    TickScan.Preparation preparation =
        inputs.rollsUp()
            ? new RollUp(files.barShapes(), plan.rule(), query)
            : TickScan.Preparation.NONE;
    BarTarget target =
        scan.run(read, preparation, () -> new BarTarget(files, query, inputs, plan.rule()));
    if (watchForTrades && target.tradesSeen()) {
      target.close();
      return bars(new FileColumns(source, true));
    }
    if (target.unpriced() > 0 && !inputs.rollsUp()) {
      notes.add(
          Text.count(target.unpriced(), "row")
              + " had no "
              + inputs.prices().getFirst()
              + ", and added nothing.");
    }
    return finish(target, () -> target.bars(plan.shown()), target.roughRows());
  }

  private Answer finish(Target target, Supplier<Rows> result, long roughRows) {
    try {
      notes.addAll(
          Notes.ofMissingSymbols(query.selection().symbols(), Set.copyOf(scan.seenSymbols())));
      if (scan.repeats() > 0) {
        notes.add(
            "Left out "
                + Text.count(scan.repeats(), "row")
                + " that another file also has; --append keeps them.");
      }
      Rows rows = FirstRows.of(result.get(), query.limit(), source.resources().threads());
      return new Answer(
          rows,
          Math.min(roughRows, query.limit()),
          notes,
          scan.report(),
          this::explain,
          scan::close);
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
  }

  private String explain() {
    long bytes = source.readings().stream().mapToLong(reading -> reading.input().diskBytes()).sum();
    return "Read all of "
        + Text.count(source.readings().size(), "file")
        + ", "
        + Text.count(bytes, "byte")
        + " on disk.";
  }
}
