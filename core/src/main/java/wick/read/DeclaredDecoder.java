package wick.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.NumberText;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.Zone;
import wick.read.layout.DeclaredPlan;
import wick.read.layout.Origin;
import wick.read.text.BadCells;
import wick.read.text.Cells;
import wick.read.text.TextDecoder;
import wick.read.text.TimeDecoder;
import wick.read.text.Tokenizer;

/// Turns cells into columns of declared types. It also reads q's nulls, booleans and numbers.
final class DeclaredDecoder {
  private static final Pattern Q_NULL = Pattern.compile("0N[hijefpdz]");
  private static final Pattern Q_BOOLEAN = Pattern.compile("[01]b?");
  private static final Pattern Q_NUMBER = Pattern.compile("-?[0-9.]+(e[-+]?[0-9]+)?[hijef]");
  private static final Pattern Q_INFINITY = Pattern.compile("-?0[wW][hijefpdz]?");

  private final DeclaredPlan plan;
  private final Zone zone;
  private final @Nullable String time;
  private final Batch batch;
  private final TextDecoder textDecoder;
  private final Map<String, TimeDecoder> timeDecoders = new HashMap<>();
  private final Map<String, WallClock> clocks = new HashMap<>();
  private final Map<Integer, BadRow> faults = new HashMap<>();

  private record Unread(int row, String cell, String problem, String remedy) {}

  /// @param zone that of times which carry no offset
  DeclaredDecoder(DeclaredPlan plan, @Nullable String time, Zone zone) {
    Dictionary symbols = new Dictionary();
    this.plan = plan;
    this.time = time;
    this.zone = zone;
    this.textDecoder = new TextDecoder(symbols);
    this.batch =
        Batch.empty(
            new Schema(plan.columns().stream().map(c -> new Field(c.name(), c.type())).toList()),
            symbols);
  }

  /// The good rows, in a batch that the next call may use again. The others are added to `bad`.
  Batch decode(Tokenizer grid, List<BadRow> bad) {
    faults.clear();
    batch.clear();
    batch.resize(grid.rows());
    plan.columns().forEach(origin -> decode(grid, origin, batch.column(origin.name())));
    findEmpty(grid);
    for (Tokenizer.Misfit misfit : grid.misfits()) {
      bad.add(new BadRow(misfit.line(), misfit.text(), misfit.problem(), "correct the row"));
    }
    bad.addAll(faults.values());
    boolean[] faulty = new boolean[grid.rows()];
    faults.keySet().forEach(row -> faulty[row] = true);
    return faults.isEmpty() ? batch : batch.without(faulty);
  }

  /// A row needs its time or, where rows have none, any value at all.
  private void findEmpty(Tokenizer grid) {
    Column[] needed =
        (time == null ? batch.schema().names() : List.of(time))
            .stream().map(batch::column).toArray(Column[]::new);
    for (int row = 0; row < grid.rows(); row++) {
      int empty = 0;
      while (empty < needed.length && needed[empty].isNull(row)) {
        empty++;
      }
      if (empty == needed.length) {
        fault(grid, row, "the row has no " + (time == null ? "value" : "time"), "correct the row");
      }
    }
  }

  private void decode(Tokenizer grid, Origin origin, Column out) {
    int rows = grid.rows();
    boolean isText = origin.type() == Type.SYMBOL || origin.type() == Type.TEXT;
    Cells cells = isText ? grid.cells(origin.cell()) : grid.trimmedCells(origin.cell());
    List<Unread> unread = new ArrayList<>();
    BadCells bad =
        (row, cell, problem, remedy) ->
            unread.add(
                Q_INFINITY.matcher(cell).matches()
                    ? new Unread(
                        row,
                        cell,
                        "is q's infinity, which a table cannot hold",
                        "give a finite value, or leave the cell empty")
                    : new Unread(row, cell, problem, remedy));
    if (origin instanceof Origin.Time times) {
      decodeTimes(cells, rows, times, ((LongColumn) out).values(), bad);
    } else {
      textDecoder.decode(cells, rows, origin.type(), plan.decimalMark(), out, bad);
    }
    for (Unread odd : unread) {
      if (isText || !readOddly(odd.cell(), origin.type(), out, odd.row())) {
        fault(
            grid,
            odd.row(),
            origin.name() + " " + Text.quote(odd.cell()) + " " + odd.problem(),
            odd.remedy());
      }
    }
  }

  private void decodeTimes(Cells cells, int rows, Origin.Time origin, long[] out, BadCells bad) {
    boolean[] isWall = new boolean[rows];
    timeDecoders
        .computeIfAbsent(origin.name(), _ -> requireNonNull(origin.spelling()).decoder())
        .decode(cells, null, rows, out, isWall, bad);
    clocks
        .computeIfAbsent(origin.name(), _ -> new WallClock(zone))
        .toInstants(
            out,
            isWall,
            new int[rows],
            rows,
            row ->
                bad.add(
                    row,
                    cells.text(row),
                    "is skipped by the clocks of " + zone,
                    "check --input-tz"));
  }

  /// Whether a cell that its decoder left null is one of q's spellings, or an integer as `12.0`.
  private boolean readOddly(String cell, Type type, Column out, int row) {
    boolean isTyped = Q_NUMBER.matcher(cell).matches();
    String number = isTyped ? cell.substring(0, cell.length() - 1) : cell;
    NumberText.Mark mark = isTyped ? NumberText.Mark.POINT : plan.decimalMark();
    if (isTyped && out instanceof DoubleColumn doubles) {
      double parsed = NumberText.parse(number, mark);
      doubles.values()[row] = parsed == NumberText.BAD ? Double.NaN : parsed;
      return !doubles.isNull(row);
    }
    long value = LongColumn.NULL;
    if (type == Type.BOOLEAN && Q_BOOLEAN.matcher(cell).matches()) {
      value = cell.startsWith("1") ? 1 : 0;
    } else if (type == Type.INTEGER) {
      value = NumberText.whole(number, mark);
    }
    if (out instanceof LongColumn longs) {
      longs.values()[row] = value;
    }
    return value != LongColumn.NULL || Q_NULL.matcher(cell).matches();
  }

  private void fault(Tokenizer grid, int row, String problem, String remedy) {
    faults.putIfAbsent(row, new BadRow(grid.line(row), grid.text(row), problem, remedy));
  }
}
