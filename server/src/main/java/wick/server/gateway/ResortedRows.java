package wick.server.gateway;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.SerialRows;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.TextColumn;
import wick.data.WickException;

/// The first rows of a result that is sorted in memory, by any columns. Nulls come first, and ties
/// keep their order.
final class ResortedRows extends SerialRows {
  /// The rows grow by copying, and their order takes room too.
  private static final int COPIES = 4;

  private static final int BYTES_A_ROW = 8;
  private static final int PIECE_ROWS = 16_384;

  private final List<String> sortBy;
  private final long limit;
  private final long mostBytes;
  private @Nullable Iterator<Batch> pieces;

  ResortedRows(Rows source, List<String> sortBy, long limit, Resources resources) {
    super(source, resources.threads());
    this.sortBy = sortBy;
    this.limit = limit;
    this.mostBytes = resources.memoryBytes() / COPIES;
  }

  @Override
  protected @Nullable Batch next() {
    if (pieces == null) {
      Batch all = pullAll();
      pieces = all == null ? Collections.emptyIterator() : sorted(all);
    }
    return pieces.hasNext() ? pieces.next() : null;
  }

  private @Nullable Batch pullAll() {
    Batch all = null;
    long bytes = 0;
    for (Batch batch = pull(); batch != null; batch = pull()) {
      bytes += batch.encodedBytes(0, batch.rows()) + (long) BYTES_A_ROW * batch.rows();
      if (bytes > mostBytes) {
        throw new WickException(
            Text.format("sorting by those columns needs more than %,d bytes of rows", mostBytes),
            "ask for fewer rows, or sort by the id and the time, which has no limit");
      }
      all = all == null ? batch.emptyCopy() : all;
      all.append(batch, 0, batch.rows());
    }
    return all;
  }

  private Iterator<Batch> sorted(Batch all) {
    Comparator<Integer> order =
        sortBy.stream()
            .map(name -> order(all.column(name)))
            .reduce(Comparator::thenComparing)
            .orElseThrow();
    int[] rows =
        IntStream.range(0, all.rows())
            .boxed()
            .sorted(order)
            .limit(limit)
            .mapToInt(row -> row)
            .toArray();
    return IntStream.iterate(0, from -> from < rows.length, from -> from + PIECE_ROWS)
        .mapToObj(from -> Arrays.copyOfRange(rows, from, Math.min(from + PIECE_ROWS, rows.length)))
        .map(piece -> all.select(piece, piece.length))
        .iterator();
  }

  private static Comparator<Integer> order(Column column) {
    return switch (column) {
      case LongColumn longs -> Comparator.comparingLong(row -> longs.values()[row]);
      case DoubleColumn doubles -> nullsFirst(doubles::get);
      case DecimalColumn decimals -> nullsFirst(decimals::get);
      case TextColumn text -> nullsFirst(text::get);
      case SymbolColumn symbols ->
          (left, right) ->
              symbols.dictionary().compare(symbols.codes()[left], symbols.codes()[right]);
    };
  }

  private static <T extends Comparable<T>> Comparator<Integer> nullsFirst(
      IntFunction<@Nullable T> values) {
    return (left, right) -> {
      T one = values.apply(left);
      T other = values.apply(right);
      return one == null || other == null
          ? Boolean.compare(one != null, other != null)
          : one.compareTo(other);
    };
  }
}
