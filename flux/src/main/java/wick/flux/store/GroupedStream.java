package wick.flux.store;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxType;

/// Stored series under another key. A fold is done for each series, and only its results are
/// merged.
///
/// A group has its series one after another, and so a selector goes by that order before time.
record GroupedStream(Reading reading, Step.Group group) implements TableStream {
  /// Null if the key would part the rows of a series.
  static @Nullable GroupedStream of(Reading reading, Step.Group group) {
    GroupedStream grouped = new GroupedStream(reading, group);
    return grouped.isKey(Columns.TIME) || grouped.isKey(Columns.VALUE) ? null : grouped;
  }

  private boolean isKey(String column) {
    return group.columns().contains(column) != group.except();
  }

  @Override
  public TableCursor open() {
    List<Scan> scans = reading.fieldScans();
    TableStream series = () -> Reading.inTurn(scans, TickTables::of);
    return (mayMerge(scans) ? merged(series, false) : rekeyed(series, false)).open();
  }

  private boolean mayMerge(List<Scan> scans) {
    for (Scan scan : scans) {
      Measurement measurement = scan.measurement();
      if (!measurement.series().stream().map(measurement::shown).allMatch(this::isKey)
          || (!isKey(Columns.MEASUREMENT) && !measurement.equals(scans.getFirst().measurement()))) {
        return true;
      }
    }
    return !isKey(Columns.FIELD)
        && scans.stream().map(Scan::measurement).distinct().count() < scans.size();
  }

  private TableStream merged(TableStream series, boolean inWindows) {
    return Regrouping.merged(reading.allowance(), rekeyed(series, inWindows));
  }

  private TableStream rekeyed(TableStream series, boolean inWindows) {
    return series.eachTable(table -> table.as(rekeyed(table.head(), inWindows)));
  }

  /// Windows put the range's bounds back in the key.
  private TableHead rekeyed(TableHead head, boolean inWindows) {
    Map<String, @Nullable Object> key = new HashMap<>(head.key());
    key.keySet()
        .removeIf(name ->
            !isKey(name)
                && !(inWindows && (name.equals(Columns.START) || name.equals(Columns.STOP))));
    return new TableHead(head.columns(), key, head.hasTies());
  }

  @Override
  public @Nullable TableStream absorb(Step step) {
    if (step instanceof Step.Aggregate(String function, String column)) {
      return column.equals(Columns.VALUE) ? fold(Fold.named(function), null) : null;
    } else if (step instanceof Step.AggregateWindow window) {
      StoredWindows windows = StoredWindows.of(window, reading.span());
      return windows == null ? null : fold(Fold.named(window.function()), windows);
    }
    return null;
  }

  private @Nullable TableStream fold(@Nullable Fold fold, @Nullable StoredWindows windows) {
    List<Scan> scans = fold == null ? List.of() : reading.fieldScans();
    if (fold == null
        || !StoredStream.canFold(scans, fold, windows != null)
        || scans.stream().map(scan -> Measurement.typeOf(scan.field())).distinct().count() > 1) {
      return null;
    } else if (windows == null) {
      TableStream picks = () -> Reading.inTurn(scans, scan -> SelectedTicks.of(scan, fold));
      return fold.isSelector()
          ? merged(picks, false).eachTable(table -> select(table, fold, false))
          : totals(scans, fold, null).eachTable(StoredStream::withoutTime);
    }
    TableStream series = StoredStream.folded(scans, fold, windows.grid());
    TableStream sparse;
    if (!fold.isSelector()) {
      sparse = totals(scans, fold, windows.grid());
    } else if (mayMerge(scans)) {
      sparse = merged(series, true).eachTable(table -> select(table, fold, true));
    } else {
      sparse = rekeyed(series, true);
    }
    return sparse.eachTable(table -> windows.present(table, fold, reading.allowance()));
  }

  private record Pick(Batch batch, int row, @Nullable Object value) {}

  /// The best of what a selector has picked from each series.
  private FluxTable select(FluxTable picks, Fold fold, boolean inWindows) {
    TableHead head = picks.head();
    SortedMap<Long, Pick> bests = new TreeMap<>();
    for (Batch batch; (batch = picks.next()) != null; ) {
      for (int row = 0; row < batch.rows(); row++) {
        bests.merge(
            inWindows ? batch.longs(Columns.TIME)[row] : 0,
            new Pick(batch, row, head.get(batch, Columns.VALUE, row)),
            (best, later) -> fold.prefers(later.value(), best.value()) ? later : best);
      }
    }
    Batch rows = head.newBatch(0);
    bests.values().forEach(best -> rows.append(best.batch(), best.row(), best.row() + 1));
    return FluxTable.of(head, List.of(rows));
  }

  private TableStream totals(List<Scan> scans, Fold fold, @Nullable WindowRule windows) {
    return () -> {
      Allowance.Hold hold = reading.allowance().hold();
      Map<Map<String, @Nullable Object>, Totals> groups = new LinkedHashMap<>();
      for (Scan scan : scans) {
        Folding folding = new Folding(scan, fold, windows);
        try (SeriesRows bars = folding.bars()) {
          for (List<String> series; (series = bars.nextSeries()) != null; ) {
            TableHead own = scan.head(series, scan.field());
            for (Batch some; own != null && (some = bars.next()) != null; ) {
              Batch parts = folding.parts(some);
              if (parts.rows() > 0) {
                TableHead head =
                    rekeyed(own, windows != null)
                        .keyOnly()
                        .with(Columns.TIME, FluxType.TIME)
                        .with(Columns.VALUE, fold.resultType(scan.field()));
                Totals totals =
                    groups.computeIfAbsent(head.key(), _ -> new Totals(head, fold, parts));
                hold.add(Totals.BYTES * totals.add(parts));
              }
            }
          }
        }
      }
      return TableCursor.of(groups.values().stream().map(Totals::table).iterator(), hold::close);
    };
  }
}
