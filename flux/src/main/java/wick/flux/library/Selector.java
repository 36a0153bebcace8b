package wick.flux.library;

import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.flux.table.Allowance;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;

/// Picks one whole row by a column, passing over nulls. Of equal values the earlier wins.
enum Selector implements Reduction.Kind {
  FIRST,
  LAST,
  MIN,
  MAX;

  @Override
  public Reduction of(TableHead input, String column, Allowance.Hold hold) {
    FluxType type = input.require(column);
    if ((this == MIN || this == MAX) && !type.isNumber() && type != FluxType.TIME) {
      throw Tables.wrongType(input, column, "numbers or times");
    }
    TableHead head = input.withTies(false);
    return new Reduction(head, () -> new Choice(this, head, column, type, hold));
  }

  private static final class Choice implements Reduction.Tally {
    private final Selector rule;
    private final TableHead head;
    private final String column;
    private final FluxType type;
    private final Allowance.Hold hold;
    private @Nullable Batch chosen;

    Choice(Selector rule, TableHead head, String column, FluxType type, Allowance.Hold hold) {
      this.rule = rule;
      this.head = head;
      this.column = column;
      this.type = type;
      this.hold = hold;
    }

    @Override
    public void add(Batch batch, int from, int to) {
      Column cells = head.column(batch, column);
      int best = -1;
      for (int row = from; row < to; row++) {
        if (!cells.isNull(row) && (best < 0 || beats(cells, row, cells, best))) {
          best = row;
        }
      }
      if (best >= 0 && (chosen == null || beats(cells, best, head.column(chosen, column), 0))) {
        Batch copy = Tables.slice(batch, best, best + 1);
        hold.add(chosen == null ? Allowance.bytesOf(copy) : 0);
        chosen = copy;
      }
    }

    private boolean beats(Column cells, int row, Column earlier, int earlierRow) {
      return switch (rule) {
        case FIRST -> false;
        case LAST -> true;
        case MIN -> Sorting.compare(type, cells, row, earlier, earlierRow) < 0;
        case MAX -> Sorting.compare(type, cells, row, earlier, earlierRow) > 0;
      };
    }

    @Override
    public boolean hasRow() {
      return chosen != null;
    }

    @Override
    public void write(Batch out, int row) {
      if (chosen != null) {
        for (Field field : head.schema().fields()) {
          out.column(field.name()).copy(chosen.column(field.name()), 0, 1, row);
        }
      }
    }
  }
}
