package wick.flux.library;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.TextColumn;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxType;

/// `sort`, `top` and `bottom`. Nulls come first in both directions, and equal rows keep their
/// order.
public final class Sorting {
  private static final int INDEX_BYTES = 28;

  private final List<String> columns;
  private final boolean descending;
  private final Allowance allowance;

  Sorting(List<String> columns, boolean descending, Allowance allowance) {
    this.columns = columns;
    this.descending = descending;
    this.allowance = allowance;
  }

  public static void register(Builtins builtins) {
    builtins.define(
        "sort",
        "<-tables, columns?, desc?",
        args -> sort(args, args.bool("desc", false), Long.MAX_VALUE));
    builtins.define(
        "top", "<-tables, n, columns?", args -> sort(args, true, Tables.atLeast(args, "n", 0)));
    builtins.define(
        "bottom", "<-tables, n, columns?", args -> sort(args, false, Tables.atLeast(args, "n", 0)));
  }

  private static TableStream sort(Args args, boolean descending, long most) {
    Allowance allowance = args.run().allowance();
    Sorting sorting =
        new Sorting(args.strings("columns", List.of(Tables.VALUE)), descending, allowance);
    return Tables.holding(
        allowance, args.input(), (table, hold) -> sorting.first(table, most, hold));
  }

  /// Holds little more than twice the rows that are wanted.
  private FluxTable first(FluxTable table, long most, Allowance.Hold hold) {
    TableHead head = table.head();
    Batch all = head.newBatch(0);
    for (Batch batch; (batch = table.next()) != null; ) {
      if (all.rows() / 2 > most) {
        all = all.select(order(head, all, hold), (int) most);
        hold.close();
        hold.add(all);
      }
      hold.add(batch);
      all.append(batch, 0, batch.rows());
    }
    return Tables.picked(
        head, all, Arrays.copyOf(order(head, all, hold), (int) Math.min(most, all.rows())));
  }

  /// The numbers of a batch's rows, sorted. Columns that the table lacks do not count.
  int[] order(TableHead head, Batch all, Allowance.Hold hold) {
    hold.add((long) INDEX_BYTES * all.rows());
    List<String> names =
        new ArrayList<>(columns.stream().filter(head.schema()::has).distinct().toList());
    if (head.hasTies() && names.contains(Tables.TIME)) {
      names.add(TableHead.TIE.name());
    }
    Column[] cells = names.stream().map(all::column).toArray(Column[]::new);
    FluxType[] types =
        names.stream()
            .map(name -> requireNonNullElse(head.typeOf(name), FluxType.INT))
            .toArray(FluxType[]::new);
    Comparator<Integer> order =
        new Comparator<>() {
          private int calls;

          @Override
          public int compare(Integer a, Integer b) {
            if (++calls % (1 << 16) == 0) {
              allowance.checkpoint();
            }
            int sign = 0;
            for (int index = 0; sign == 0 && index < cells.length; index++) {
              sign = compareRows(types[index], cells[index], a, b);
            }
            return sign;
          }
        };
    return IntStream.range(0, all.rows())
        .boxed()
        .sorted(order)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private int compareRows(FluxType type, Column cells, int a, int b) {
    if (cells.isNull(a) || cells.isNull(b)) {
      return Boolean.compare(cells.isNull(b), cells.isNull(a));
    }
    return descending ? compare(type, cells, b, cells, a) : compare(type, cells, a, cells, b);
  }

  /// Orders two cells of one type, of which neither is null.
  static int compare(FluxType type, Column left, int a, Column right, int b) {
    if (left instanceof DoubleColumn x && right instanceof DoubleColumn y) {
      return Double.compare(x.values()[a] + 0.0, y.values()[b] + 0.0);
    } else if (left instanceof TextColumn x && right instanceof TextColumn y) {
      return Arrays.compareUnsigned(
          x.bytes(), x.start(a), x.end(a), y.bytes(), y.start(b), y.end(b));
    }
    long x = ((LongColumn) left).values()[a];
    long y = ((LongColumn) right).values()[b];
    return type == FluxType.UINT ? Long.compareUnsigned(x, y) : Long.compare(x, y);
  }
}
