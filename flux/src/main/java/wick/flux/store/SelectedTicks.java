package wick.flux.store;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import wick.bars.EpochWindows;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.Names;
import wick.data.Times;
import wick.data.Zone;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.query.Selection;
import wick.store.Span;

/// The one tick of each series that a selector picks from the whole range.
///
/// Daily bars, which summaries give, show its day. Only that day's ticks are then read.
final class SelectedTicks {
  private static final WindowRule DAYS = new EpochWindows(0, Times.DAY, 0, 0, Zone.UTC);

  private record Best(long day, @Nullable Object value) {}

  private SelectedTicks() {}

  static TableCursor of(Scan scan, Fold fold) {
    Map<Map<String, @Nullable Object>, Best> bests = bestDays(scan, fold);
    Map<Long, Set<String>> symbolsByDay = new TreeMap<>();
    boolean hasSymbol = scan.measurement().series().contains(Names.SYM);
    bests.forEach((key, best) -> {
      Set<String> symbols = symbolsByDay.computeIfAbsent(best.day(), _ -> new TreeSet<>());
      if (hasSymbol) {
        symbols.add(Objects.toString(key.get(scan.measurement().shown(Names.SYM)), ""));
      }
    });
    Map<Map<String, @Nullable Object>, FluxTable> picked = new HashMap<>();
    symbolsByDay.forEach((day, symbols) -> {
      try (TableCursor tables = TickTables.of(narrowed(scan, day, symbols))) {
        for (FluxTable table; (table = tables.next()) != null; ) {
          Best best = bests.get(table.head().key());
          if (best != null && best.day() == day) {
            picked.put(table.head().key(), pick(table, fold, best.value()));
          }
        }
      }
    });
    return TableCursor.of(
        bests.keySet().stream().map(key -> requireNonNull(picked.get(key))).toList());
  }

  private static Map<Map<String, @Nullable Object>, Best> bestDays(Scan scan, Fold fold) {
    boolean goesByValue = fold == Fold.MIN || fold == Fold.MAX;
    Map<Map<String, @Nullable Object>, Best> bests = new LinkedHashMap<>();
    try (TableCursor tables = new Folding(scan, goesByValue ? fold : Fold.COUNT, DAYS).tables()) {
      for (FluxTable table; (table = tables.next()) != null; ) {
        TableHead head = table.head();
        for (Batch days; (days = table.next()) != null; ) {
          for (int row = 0; row < days.rows(); row++) {
            bests.merge(
                head.key(),
                new Best(days.longs(Columns.TIME)[row], head.get(days, Columns.VALUE, row)),
                (best, later) -> fold.prefers(later.value(), best.value()) ? later : best);
          }
        }
      }
    }
    return bests;
  }

  private static Scan narrowed(Scan scan, long day, Set<String> symbols) {
    Span range = scan.reading().span();
    Span span = new Span(Math.max(day, range.from()), Math.min(day + Times.DAY, range.before()));
    Selection selection = scan.selection().with(List.copyOf(symbols), span);
    return new Scan(scan.reading(), scan.measurement(), scan.fields(), selection);
  }

  private static FluxTable pick(FluxTable ticks, Fold fold, @Nullable Object extreme) {
    Batch picked = null;
    for (Batch batch; (picked == null || fold == Fold.LAST) && (batch = ticks.next()) != null; ) {
      int row =
          switch (fold) {
            case FIRST -> 0;
            case LAST -> batch.rows() - 1;
            default -> indexOf(requireNonNull(extreme), batch);
          };
      picked = row < batch.rows() ? batch.select(new int[] {row}, 1) : null;
    }
    return FluxTable.of(ticks.head(), List.of(requireNonNull(picked)));
  }

  private static int indexOf(Object number, Batch batch) {
    int row = 0;
    if (number instanceof Double wanted) {
      double[] values = batch.doubles(Columns.VALUE);
      while (row < batch.rows() && values[row] != wanted) {
        row++;
      }
    } else {
      long[] values = batch.longs(Columns.VALUE);
      while (row < batch.rows() && values[row] != (Long) number) {
        row++;
      }
    }
    return row;
  }
}
