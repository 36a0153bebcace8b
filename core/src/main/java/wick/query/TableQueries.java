package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import wick.bars.BarShape;
import wick.bars.Fill;
import wick.data.Batch;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.MappedRows;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.WickException;
import wick.sort.Order;
import wick.store.Extent;
import wick.store.Shares;
import wick.store.Slice;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.StoredFile;
import wick.store.TableScan;

/// Answers a query from a version of a table, and reads no more of it than it must.
public final class TableQueries {
  private final Snapshot table;
  private final TableColumns columns;
  private final Query query;
  private final Selection selection;
  private final Extent extent;
  private final List<StoredFile> files;
  private final List<String> notes;
  private final TableScan scan;

  private TableQueries(Snapshot table, Query asked, Resources resources, boolean checksSymbols) {
    this.table = table;
    this.columns = new TableColumns(table, resources);
    if (asked.bars() != null) {
      columns.requireTimes();
    }
    this.query = columns.resolve(asked, table.definition().by());
    this.selection = query.selection();
    this.extent = selection.extent();
    this.files = columns.files(selection, query.zone());
    this.notes = checksSymbols ? columns.checkSymbols(selection.symbols()) : List.of();
    this.scan = new TableScan(table, columns.symbols(), resources);
  }

  /// Refuses symbols of which the table has none, as they are likely to be misspelt.
  public static Answer answer(Snapshot table, Query query, Resources resources) {
    return answer(new TableQueries(table, query, resources, true));
  }

  /// Gives no rows for such symbols.
  public static Answer answerOrEmpty(Snapshot table, Query query, Resources resources) {
    return answer(new TableQueries(table, query, resources, false));
  }

  private static Answer answer(TableQueries queries) {
    Query query = queries.query;
    try {
      return query.bars() != null
          ? queries.bars()
          : query.last() ? queries.last() : queries.ticks();
    } catch (RuntimeException e) {
      queries.scan.close();
      throw e;
    }
  }

  private Answer ticks() {
    List<String> shown = shown();
    Schema read = read(shown);
    List<Slice> slices = Slice.of(files, extent);
    UnaryOperator<Batch> filter =
        tests().isEmpty() ? null : batch -> RowTest.filter(batch, tests());
    Rows rows = scan.sorted(List.of(slices), read, query.order(), query.limit(), filter);
    return finish(
        MappedRows.project(rows, read.project(shown)),
        slices.stream().mapToLong(Slice::rows).sum());
  }

  /// The latest tick of every symbol is asked for again and again, so it is kept with the version.
  private Answer last() {
    Schema shown = columns.schema().project(shown());
    Batch ticks;
    if (selection.equals(Selection.ALL)
        && query.by().equals(List.of(Names.SYM))
        && query.order() == Order.SYM) {
      Batch all = table.lastTicks().get(() -> findLast(columns.schema().names())).project(shown);
      ticks = all.emptyCopy();
      ticks.append(all, 0, all.rows());
    } else {
      ticks = findLast(shown.names());
    }
    return finish(
        Rows.of(shown, ticks.refine(TimeUnit.MILLISECONDS), List.of(ticks)), ticks.rows());
  }

  /// Each symbol's last segment is tried first, and the rest only where that had no tick to show.
  private Batch findLast(List<String> shown) {
    Schema read = read(Stream.concat(shown.stream(), query.by().stream()).toList());
    LastTarget target = new LastTarget(columns, shown, query);
    if (query.by().equals(List.of(Names.SYM))) {
      Map<String, Span> tails = extent.tails(files);
      pour(Slice.of(files, Extent.of(tails)), read, target);
      if (target.rows() < tails.size()) {
        tails.keySet().removeAll(target.symbolsFound());
        pour(Slice.of(files, Extent.of(tails.keySet(), extent.hull())), read, target);
      }
    } else {
      pour(Slice.of(files, extent), read, target);
    }
    return target.sorted();
  }

  private void pour(List<Slice> slices, Schema read, Target target) {
    scan.run(
        slices,
        read,
        () ->
            new TableScan.Sink() {
              private final Target.Lane lane = target.lane();
              private final List<RowTest> tests = tests();

              @Override
              public void accept(Slice slice, int order, Batch batch) {
                lane.add(RowTest.filter(batch, tests), order);
              }

              @Override
              public void finish() {
                lane.finish();
              }
            });
  }

  private Answer bars() {
    BarPlan plan = BarPlan.of(columns, query);
    Schema read =
        read(Stream.concat(plan.inputs().columns().stream(), query.by().stream()).toList());
    BarTarget target = new BarTarget(columns, query, plan.inputs(), plan.rule());
    try {
      BarShape stored = table.definition().bars();
      return stored == null || !plan.inputs().rollsUp()
          ? fromTicks(plan, read, target)
          : fromBars(stored, plan, read, target);
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
  }

  private Answer fromTicks(BarPlan plan, Schema read, BarTarget target) {
    List<Slice> slices = new SummaryChoice(table.form(), query, plan).slices(files);
    Function<BarTarget.BarLane, Folding> folding =
        lane -> new Folding(lane, tests(), TickScan.Preparation.NONE, List.of());
    boolean maySplit =
        query.by().equals(List.of(Names.SYM)) && requireNonNull(query.bars()).fill() == Fill.NONE;
    List<List<Slice>> shares =
        maySplit ? Shares.of(slices, plan.rule(), columns.symbols(), forShares(plan)) : null;
    if (shares == null) {
      scan.run(slices, read, () -> folding.apply(target.lane()));
      return finish(target, plan);
    }
    List<BarTarget.Share> feeds = new ArrayList<>();
    long roughBars = 0;
    for (List<Slice> share : shares) {
      feeds.add(
          new BarTarget.Share(
              Shares.roughBars(share, plan.rule()),
              lane -> scan.runHere(share, read, folding.apply(lane))));
      roughBars += feeds.getLast().roughBars();
    }
    return finish(target.bars(plan.shown(), feeds), roughBars);
  }

  /// Shares are sized for the usual bar, which takes the room of about four statistics.
  private Resources forShares(BarPlan plan) {
    Resources all = columns.resources();
    long memoryBytes = all.memoryBytes() / (1 + plan.inputs().statistics().size() / 4);
    return new Resources(all.threads(), all.chunkBytes(), memoryBytes);
  }

  private Answer fromBars(BarShape stored, BarPlan plan, Schema read, BarTarget target) {
    Interval length = stored.length();
    if (length == null) {
      throw new WickException(
          "the table " + table.name() + " holds bars, but nothing shows how long they are",
          "give their length, as in wick table set " + table.name() + " --input-every 1m");
    }
    // A bar that carries its end is selected by its start, and days and months vary in length.
    long slack = stored.label() == Edge.END ? 2 * length.roughNanos() : 0;
    Span span =
        new Span(selection.from(), Math.min(selection.before(), Long.MAX_VALUE - slack) + slack);
    RollUp rollUp = new RollUp(List.of(stored), plan.rule(), query);
    scan.run(
        Slice.of(files, Extent.of(selection.symbols(), span)),
        read,
        () ->
            new Folding(
                target.lane(),
                Filters.ofConditions(selection.where(), columns.schema(), query.zone()),
                rollUp,
                Filters.ofTimes(selection)));
    return finish(target, plan);
  }

  /// Passes on the rows that pass the tests before and after their preparation.
  private record Folding(
      BarTarget.BarLane lane,
      List<RowTest> before,
      TickScan.Preparation preparation,
      List<RowTest> after)
      implements TableScan.Sink {
    @Override
    public void accept(Slice slice, int order, Batch batch) {
      Batch matching = RowTest.filter(batch, before);
      if (slice.part().isSummary()) {
        lane.addParts(matching, order);
      } else {
        preparation.prepare(0, matching);
        lane.add(RowTest.filter(matching, after), order);
      }
    }

    @Override
    public void finish() {
      lane.finish();
    }
  }

  private Answer finish(BarTarget target, BarPlan plan) {
    long roughRows = target.roughRows();
    return finish(target.bars(plan.shown()), roughRows);
  }

  private List<String> shown() {
    return query.columns().isEmpty()
        ? table.form().shown().names()
        : columns.findAll(query.columns(), "--columns");
  }

  /// `wanted`, and the columns that rows are selected and sorted by.
  private Schema read(List<String> wanted) {
    Set<String> names = new LinkedHashSet<>(List.of(Names.TIME, Names.SYM));
    names.addAll(wanted);
    selection.where().forEach(condition -> names.add(condition.column()));
    return columns.schema().project(List.copyOf(names));
  }

  /// New ones each time, since they keep state.
  private List<RowTest> tests() {
    return Filters.beyondExtent(selection, columns.schema(), query.zone());
  }

  private Answer finish(Rows rows, long roughRows) {
    Rows limited = FirstRows.of(rows, query.limit(), columns.resources().threads());
    return new Answer(
        limited,
        Math.min(roughRows, query.limit()),
        notes,
        null,
        () -> scan.explain(table),
        scan::close);
  }
}
