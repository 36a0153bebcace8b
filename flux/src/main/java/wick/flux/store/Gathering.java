package wick.flux.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Type;
import wick.flux.table.Allowance;
import wick.live.Rule;
import wick.live.Write;
import wick.store.TableName;

/// The values that a run has given `to()` for one table.
///
/// Those of one series, time and place among ties make one row. Of two for the same field, the
/// later stays.
final class Gathering {
  private static final int BYTES_A_VALUE = 8;
  private static final int BYTES_A_PIECE = 300;

  private final TableName table;
  private final Allowance allowance;
  private final Allowance.Hold hold;
  private final Map<Map<String, String>, List<Piece>> series = new LinkedHashMap<>();
  private final Set<String> tags = new TreeSet<>();
  private final Map<Field, Integer> fields = new LinkedHashMap<>();

  /// Values of one field, none of which is null.
  private record Piece(Field field, Batch rows) {
    long time(int row) {
      return ((LongColumn) rows.column(0)).values()[row];
    }

    int tie(int row) {
      return (int) Math.max(0, ((LongColumn) rows.column(2)).values()[row]);
    }
  }

  Gathering(TableName table, Allowance allowance) {
    this.table = table;
    this.allowance = allowance;
    this.hold = allowance.hold();
  }

  /// @param rows has the time, the value and the place among ties, in that order
  void add(Map<String, String> key, Field field, Batch rows) {
    hold.add(rows.encodedBytes(0, rows.rows()) + BYTES_A_PIECE);
    series.computeIfAbsent(key, _ -> new ArrayList<>()).add(new Piece(field, rows));
    tags.addAll(key.keySet());
    fields.putIfAbsent(field, fields.size());
  }

  Write toWrite() {
    List<Field> columns = new ArrayList<>(List.of(new Field(Names.TIME, Type.TIME)));
    tags.forEach(tag -> columns.add(new Field(tag, Type.SYMBOL)));
    columns.addAll(fields.keySet());
    Batch rows = Batch.empty(new Schema(columns), new Dictionary());
    BitSet filled = new BitSet();
    series.forEach((key, pieces) -> {
      allowance.checkpoint();
      int from = rows.rows();
      place(pieces, rows, filled);
      int index = 1;
      for (String tag : tags) {
        SymbolColumn column = (SymbolColumn) rows.column(index++);
        int code = column.dictionary().code(key.getOrDefault(tag, ""));
        Arrays.fill(column.codes(), from, rows.rows(), code);
      }
    });
    // A filter may have left places free among ties.
    int count = filled.cardinality();
    return new Write(
        table,
        count == rows.rows() ? rows : rows.select(filled.stream().toArray(), count),
        Rule.REPLACE);
  }

  /// Adds one series' rows, in order.
  private void place(List<Piece> pieces, Batch rows, BitSet filled) {
    long[] times = distinctTimes(pieces);
    int[] starts = new int[times.length + 1];
    for (Piece piece : pieces) {
      for (int row = 0; row < piece.rows().rows(); row++) {
        int after = Arrays.binarySearch(times, piece.time(row)) + 1;
        starts[after] = Math.max(starts[after], piece.tie(row) + 1);
      }
    }
    long added = Arrays.stream(starts).asLongStream().sum();
    hold.add(added * rows.schema().size() * BYTES_A_VALUE);
    starts[0] = rows.rows();
    for (int at = 1; at < starts.length; at++) {
      starts[at] += starts[at - 1];
    }
    rows.addNulls(Math.toIntExact(added));
    long[] rowTimes = ((LongColumn) rows.column(0)).values();
    for (Piece piece : pieces) {
      Column values = rows.column(1 + tags.size() + requireNonNull(fields.get(piece.field())));
      for (int row = 0; row < piece.rows().rows(); row++) {
        int into = starts[Arrays.binarySearch(times, piece.time(row))] + piece.tie(row);
        rowTimes[into] = piece.time(row);
        values.copy(piece.rows().column(1), row, row + 1, into);
        filled.set(into);
      }
    }
  }

  private static long[] distinctTimes(List<Piece> pieces) {
    long[] times =
        pieces.stream()
            .flatMapToLong(piece -> IntStream.range(0, piece.rows().rows()).mapToLong(piece::time))
            .toArray();
    Arrays.sort(times);
    int count = 0;
    for (long time : times) {
      if (count == 0 || time != times[count - 1]) {
        times[count++] = time;
      }
    }
    return Arrays.copyOf(times, count);
  }
}
