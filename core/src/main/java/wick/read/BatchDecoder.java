package wick.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.NumberText;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.read.layout.Origin;
import wick.read.layout.Planner;
import wick.read.layout.Reading;
import wick.read.layout.TextForm;
import wick.read.text.BadCells;
import wick.read.text.Cells;
import wick.read.text.NumberDecoder;
import wick.read.text.TextDecoder;
import wick.read.text.TimeDecoder;
import wick.read.text.TimeSpelling;
import wick.read.text.Tokenizer;

/// Turns one file's tables into batches, for one thread. Rows that cannot be read are left out.
final class BatchDecoder {
  /// A column holds a value that its guessed type cannot.
  static final class TooNarrow extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String column;
    final Type type;

    TooNarrow(String column, Type type) {
      this.column = column;
      this.type = type;
    }
  }

  private record Fault(String problem, String remedy) {}

  private final Reading reading;
  private final Guesses guesses;
  private final TextDecoder textDecoder;
  private final Batch batch;
  private final List<@Nullable Origin> origins = new ArrayList<>();
  private final Map<String, TimeDecoder> timeDecoders = new HashMap<>();
  private final NavigableMap<Integer, Fault> faults = new TreeMap<>();
  private final Map<Integer, TooNarrow> widenings = new TreeMap<>();
  private boolean[] isWall = {};
  private long[] counts = {};

  /// Fills `batch` again for each table. Its first two columns are `time` and `sym`.
  BatchDecoder(Reading reading, Guesses guesses, TextDecoder textDecoder, Batch batch) {
    this.reading = reading;
    this.guesses = guesses;
    this.textDecoder = textDecoder;
    this.batch = batch;
    for (Field field : batch.schema().fields()) {
      origins.add(originOf(field.name()));
    }
  }

  private @Nullable Origin originOf(String name) {
    Origin origin = reading.column(name);
    String steady = reading.steadyValues().get(name);
    if (origin == null && steady != null) {
      return new Origin.Constant(name, Type.TEXT, steady);
    }
    return origin;
  }

  /// The table's good rows in file order. Its bad ones are added to `bad`, in order too.
  Batch decode(Table table, WallClock clock, List<BadRow> bad) {
    int rows = table.rows();
    faults.clear();
    widenings.clear();
    batch.clear();
    batch.resize(rows);
    if (isWall.length < rows) {
      isWall = new boolean[rows + rows / 8];
    }
    // Backwards, so that the main time is read last and its flags are the ones left in isWall.
    for (int index = origins.size() - 1; index >= 0; index--) {
      decodeColumn(table, index);
    }
    long[] times = batch.longs(Names.TIME);
    int[] symbols = batch.symbols(Names.SYM).codes();
    findMissing(times, symbols, rows);
    clock.toInstants(times, isWall, symbols, rows, row -> skippedHour(row, times[row]));
    if (reading.trades() != null) {
      OrderRows.separate(table, reading.trades(), batch);
    }
    widenings.keySet().removeAll(faults.keySet());
    if (!widenings.isEmpty()) {
      throw widenings.values().iterator().next();
    }
    return faults.isEmpty() && table.misfits().isEmpty() ? batch : withoutBadRows(table, bad);
  }

  @SuppressWarnings(
      "IfChainToSwitch") // The JVM is slow to link a switch on patterns at each start.
  private void decodeColumn(Table table, int index) {
    Column out = batch.column(index);
    Type type = batch.schema().field(index).type();
    Origin origin = origins.get(index);
    int rows = table.rows();

    if (origin == null) {
      out.setNulls(0, rows);
    } else if (origin instanceof Origin.Constant constant) {
      fromText(Cells.constant(constant.value()), type, out, strict(origin));
    } else if (origin instanceof Origin.Scaled scaled && out instanceof DoubleColumn doubles) {
      counts = counts.length < rows ? new long[isWall.length] : counts;
      fromCell(table, scaled.cell(), Type.INTEGER, new LongColumn(counts), whole(origin, counts));
      NumberDecoder.scaled(counts, rows, scaled.scale(), doubles.values());
    } else if (origin instanceof Origin.Time time && type == Type.TIME) {
      decodeTimes(table, time, ((LongColumn) out).values());
    } else if (origin instanceof Origin.Stamp stamp) {
      Arrays.fill(((LongColumn) out).values(), 0, rows, stamp.time());
      Arrays.fill(isWall, 0, rows, false);
    } else {
      BadCells bad = listener(origin, type, out);
      fromCell(table, origin.cell(), type, out, bad);
      boolean guessed =
          origin instanceof Origin.Cell cell && cell.guessed() && table.typed(cell.cell()) == null;
      if (guessed && out instanceof DoubleColumn doubles && guesses.mayHoldCodes(origin.name())) {
        NumberDecoder.findCodes(table.trimmedCells(origin.cell()), rows, doubles.values(), bad);
      }
    }
  }

  private BadCells listener(Origin origin, Type type, Column out) {
    boolean mayWiden = guesses.mayWiden(origin.name());
    if (type == Type.INTEGER && !mayWiden) {
      return whole(origin, ((LongColumn) out).values());
    }
    boolean guessed = origin instanceof Origin.Cell cell && cell.guessed();
    return guessed && mayWiden && type != Type.TEXT
        ? widening(origin.name(), type)
        : strict(origin);
  }

  private void fromCell(Table table, int cell, Type type, Column out, BadCells bad) {
    Column typed = table.typed(cell);
    if (typed != null && typed.getClass() == out.getClass()) {
      out.copy(typed, 0, table.rows(), 0);
    } else {
      boolean text = type == Type.SYMBOL || type == Type.TEXT;
      fromText(text ? table.cells(cell) : table.trimmedCells(cell), type, out, bad);
    }
  }

  private void fromText(Cells cells, Type type, Column out, BadCells bad) {
    textDecoder.decode(cells, batch.rows(), type, reading.decimalMark(), out, bad);
  }

  private void decodeTimes(Table table, Origin.Time origin, long[] out) {
    int rows = table.rows();
    TimeSpelling spelling = origin.spelling();
    Column typed = table.typed(origin.cell());
    if (spelling == null) {
      System.arraycopy(((LongColumn) requireNonNull(typed)).values(), 0, out, 0, rows);
      Arrays.fill(isWall, 0, rows, table.isWallTime(origin.cell()));
    } else {
      TimeDecoder decoder = timeDecoders.computeIfAbsent(origin.name(), _ -> spelling.decoder());
      if (typed instanceof LongColumn integers && origin.dateCell() < 0) {
        decoder.decode(integers.values(), rows, out, isWall, strict(origin));
      } else {
        Cells dates = origin.dateCell() < 0 ? null : table.trimmedCells(origin.dateCell());
        decoder.decode(table.trimmedCells(origin.cell()), dates, rows, out, isWall, strict(origin));
      }
    }
    if (!origin.name().equals(Names.TIME) && !reading.zone().isUtc()) {
      for (int row = 0; row < rows; row++) {
        out[row] =
            isWall[row] && out[row] != LongColumn.NULL
                ? reading.zone().firstAt(out[row])
                : out[row];
      }
    }
  }

  /// Columns are read from the last, so the fault that stays is the row's leftmost.
  private BadCells strict(Origin origin) {
    return (row, cell, problem, remedy) ->
        faults.put(row, new Fault(origin.name() + " " + Text.quote(cell) + " " + problem, remedy));
  }

  /// For a column that must hold integers, which pandas may have saved as `12.0`.
  private BadCells whole(Origin origin, long[] out) {
    return (row, cell, problem, remedy) -> {
      out[row] = NumberText.whole(cell, reading.decimalMark());
      if (out[row] == LongColumn.NULL) {
        strict(origin).add(row, cell, problem, remedy);
      }
    };
  }

  private BadCells widening(String column, Type type) {
    return (row, cell, _, _) -> {
      // A few are enough to find one whose row is otherwise good.
      if (widenings.size() < 1000) {
        widenings.put(row, new TooNarrow(column, Planner.widen(type, cell, reading.decimalMark())));
      }
    };
  }

  private void findMissing(long[] times, int[] symbols, int rows) {
    // Null is the least time, so rows of one symbol in time order can lack nothing after the first.
    boolean plain =
        rows > 0
            && times[0] != LongColumn.NULL
            && symbols[0] != Dictionary.NULL
            && SymbolColumn.endOfRun(symbols, 0, rows) == rows
            && Times.endOfRise(times, 0, rows) == rows;

    for (int row = 0; row < rows && !plain; row++) {
      if (times[row] == LongColumn.NULL || symbols[row] == Dictionary.NULL) {
        String missing = times[row] == LongColumn.NULL ? "time" : "symbol";
        faults.putIfAbsent(row, new Fault("the row has no " + missing, "correct the row"));
      }
    }
  }

  private void skippedHour(int row, long wall) {
    faults.put(
        row,
        new Fault(
            "clocks in " + reading.zone() + " skipped " + Times.toWall(wall),
            "check the zone, and give the right one with --input-tz"));
  }

  private Batch withoutBadRows(Table table, List<BadRow> bad) {
    for (Tokenizer.Misfit misfit : table.misfits()) {
      bad.add(new BadRow(misfit.line(), misfit.text(), misfit.problem(), "correct the row"));
    }
    faults.forEach((row, fault) ->
        bad.add(new BadRow(table.line(row), table.text(row), fault.problem(), fault.remedy())));
    TextForm form = reading.text();
    if (form != null) {
      bad.removeIf(row -> form.isFiller(row.text()));
    }
    bad.sort(Comparator.comparingInt(BadRow::line));
    int[] good = new int[table.rows()];
    int count = 0;
    Iterator<Integer> faulty = faults.keySet().iterator();
    for (int row = 0; row < table.rows(); row++) {
      for (int next = faulty.hasNext() ? faulty.next() : table.rows(); row < next; row++) {
        good[count++] = row;
      }
    }
    return batch.select(good, count);
  }
}
