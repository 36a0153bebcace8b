package wick.query;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.LongColumn;
import wick.data.MappedRows;
import wick.data.Names;
import wick.data.Rows;
import wick.data.Schema;
import wick.sort.Sorter;
import wick.sort.Ties;

/// Sorts ticks into the order that a query asks for.
final class TickTarget implements TicksTarget {
  private final Schema kept;
  private final Schema shown;
  private final Sorter sorter;

  TickTarget(QuerySource source, List<String> columns, Query query) {
    List<String> names =
        Stream.concat(Stream.of(Names.TIME, Names.SYM), columns.stream()).distinct().toList();
    this.kept = source.schema().project(names);
    this.shown = kept.project(columns);
    Batch template = Batch.empty(kept.with(Ties.COLUMN), source.symbols());

    this.sorter = new Sorter(template, Ties.key(query.order()), query.limit(), source.resources());
  }

  @Override
  public Lane lane() {
    Sorter.Lane lane = sorter.lane();
    LongColumn ties = new LongColumn();
    return new Lane() {
      @Override
      public void add(Batch batch, int order) {
        ties.reserve(batch.rows());
        Arrays.fill(ties.values(), 0, batch.rows(), order);
        lane.add(batch.project(kept).with(Ties.COLUMN, ties));
      }

      @Override
      public void finish() {
        lane.finish();
      }
    };
  }

  @Override
  public long rows() {
    return sorter.rows();
  }

  @Override
  public Rows ticks() {
    return MappedRows.project(sorter.sorted(), shown);
  }

  @Override
  public void close() {
    sorter.close();
  }
}
