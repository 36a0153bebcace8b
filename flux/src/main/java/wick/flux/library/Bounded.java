package wick.flux.library;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.flux.table.FluxColumn;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;

/// A stream that has bounds of its own.
record Bounded(TableStream inner, Step.@Nullable Range bounds) implements TableStream {
  /// A stream made of several, with bounds that cover all of theirs.
  static Bounded covering(TableStream inner, List<TableStream> inputs) {
    Step.Range all = null;
    for (TableStream input : inputs) {
      Step.Range more = input.bounds();
      if (more != null) {
        all =
            all == null
                ? more
                : new Step.Range(
                    Math.min(all.start(), more.start()), Math.max(all.stop(), more.stop()));
      }
    }
    return new Bounded(inner, all);
  }

  /// With these times in the key. A column that is new goes first.
  static TableHead stamped(
      TableHead head, String startColumn, long start, String stopColumn, long stop) {
    TableHead stamped =
        head.withKey(startColumn, FluxType.TIME, new FluxTime(start))
            .withKey(stopColumn, FluxType.TIME, new FluxTime(stop));
    List<FluxColumn> columns = new ArrayList<>(stamped.columns());
    Collections.rotate(columns, columns.size() - head.columns().size());
    return new TableHead(columns, stamped.key(), head.hasTies());
  }

  static TableHead stamped(TableHead head, long start, long stop) {
    return stamped(head, Tables.START, start, Tables.STOP, stop);
  }

  @Override
  public TableCursor open() {
    return inner.open();
  }

  @Override
  public @Nullable TableStream absorb(Step step) {
    return inner.absorb(step);
  }
}
