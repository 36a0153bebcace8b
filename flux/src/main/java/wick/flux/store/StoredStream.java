package wick.flux.store;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.bars.WindowRule;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.table.FluxTable;
import wick.flux.table.RowCondition;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableStream;
import wick.store.Span;

/// What `from` gives: a table for each series and field that has data.
///
/// @param needsRange false where `range` will not be offered, and so has to read everything
record StoredStream(Reading reading, boolean needsRange) implements TableStream {
  private static final Step BY_TIME =
      new Step.Pivot(List.of(Columns.TIME), List.of(Columns.FIELD), Columns.VALUE);

  @Override
  public TableCursor open() {
    if (needsRange && reading.range() == null) {
      throw new UsageException(
          "cannot submit unbounded read to " + Text.quote(reading.bucket()),
          "follow from() with a range, as in |> range(start: -1h)");
    }
    return Reading.inTurn(reading.fieldScans(), TickTables::of);
  }

  @Override
  public @Nullable TableStream absorb(Step step) {
    Span range = reading.range();
    if (step instanceof Step.Filter(RowCondition condition, boolean keepsEmpty)) {
      Reading narrower = keepsEmpty ? null : reading.where(condition);
      return narrower == null ? null : new StoredStream(narrower, needsRange);
    } else if (range == null) {
      return step instanceof Step.Range(long start, long stop)
          ? new StoredStream(reading.within(new Span(start, stop)), needsRange)
          : null;
    }
    return switch (step) {
      case Step.Group group -> GroupedStream.of(reading, group);
      case Step.Pivot _ when step.equals(BY_TIME) && reading.bounds().isEmpty() ->
          () -> Reading.inTurn(reading.scans(), TickTables::pivoted);
      case Step.Aggregate(String function, String column) when column.equals(Columns.VALUE) ->
          whole(Fold.named(function));
      case Step.AggregateWindow window ->
          windowed(Fold.named(window.function()), StoredWindows.of(window, range));
      default -> null;
    };
  }

  private @Nullable TableStream whole(@Nullable Fold fold) {
    List<Scan> scans = fold == null ? List.of() : reading.fieldScans();
    if (fold == null || !canFold(scans, fold, false)) {
      return null;
    } else if (fold.isSelector()) {
      return () -> Reading.inTurn(scans, scan -> SelectedTicks.of(scan, fold));
    }
    return folded(scans, fold, null).eachTable(StoredStream::withoutTime);
  }

  private @Nullable TableStream windowed(@Nullable Fold fold, @Nullable StoredWindows windows) {
    if (fold == null || windows == null) {
      return null;
    }
    List<Scan> scans = reading.fieldScans();
    return canFold(scans, fold, true)
        ? folded(scans, fold, windows.grid())
            .eachTable(table -> windows.present(table, fold, reading.allowance()))
        : null;
  }

  /// Bars hold only numbers, but a count shows where any field's first and last are.
  static boolean canFold(List<Scan> scans, Fold fold, boolean inWindows) {
    return fold == Fold.COUNT
        || (!inWindows && (fold == Fold.FIRST || fold == Fold.LAST))
        || scans.stream().allMatch(scan -> scan.field().type().isNumber());
  }

  static TableStream folded(List<Scan> scans, Fold fold, @Nullable WindowRule windows) {
    return () -> Reading.inTurn(scans, scan -> new Folding(scan, fold, windows).tables());
  }

  static FluxTable withoutTime(FluxTable table) {
    return table.as(
        table.head().keyOnly().with(Columns.VALUE, table.head().require(Columns.VALUE)));
  }
}
