package wick.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import wick.data.Column;
import wick.data.LongColumn;
import wick.data.Type;

/// Reads any rows of a page that [PageWriter] wrote, straight from where its index says it stands.
///
/// For one thread, file after file. It keeps each column's last page and last dictionary, and takes
/// them to be of the same file for as long as it is given the same [PageIndex] object.
public final class PageReader implements AutoCloseable {
  private final PageLoader loader = new PageLoader();
  private final List<LoadedPage> pages = new ArrayList<>();
  private final List<LoadedPage> dictionaries = new ArrayList<>();
  private final RowRange range = new RowRange();

  /// The ids or the integers of the rows being read.
  private final long[] decoded = new long[Cuts.PAGE_ROWS];

  public PageReader() {}

  /// Writes the file's rows `[from, to)` of a column, all within `page`, into `into` at row `at`.
  ///
  /// The caller has reserved the room. `into` is of the column's own class, except that symbols and
  /// text may each go into either of theirs. Times come back in nanoseconds.
  ///
  /// @throws IOException if a page is cut short or fails its checksum. It does not name the file.
  public void read(
      FileBytes file, PageIndex index, int page, int column, int from, int to, Column into, int at)
      throws IOException {
    int first = from - index.firstRow(page);
    int rows = to - from;
    Objects.checkFromIndexSize(first, rows, index.firstRow(page + 1) - index.firstRow(page));
    if (rows == 0) {
      return;
    }
    Type type = index.schema().field(column).type();
    int entry = index.dataEntry(page, column);
    PageKind kind = index.table().kind(entry);
    LoadedPage data = of(pages, column);
    ByteBuffer in = data.moveTo(file, index.table(), entry);

    range.locate(in, first, first + rows);
    if (kind == PageKind.DELTAS) {
      Deltas.read(in, range.firstValue(), range.endValue(), decoded);
      if (type == Type.TIME) {
        toNanos(index.timeUnit(), range.endValue() - range.firstValue());
      }
      range.spread(decoded, LongColumn.NULL);
      System.arraycopy(decoded, 0, ((LongColumn) into).values(), at, rows);
      return;
    }
    PlainValues values;
    if (kind == PageKind.IDS) {
      LoadedPage dictionary = of(dictionaries, column);
      dictionary.moveTo(file, index.table(), index.dictionaryEntry(page, column));
      values = dictionary.rest(type);
      int width = in.get();
      Runs.read(in, width, range.firstValue(), range.endValue(), decoded);
    } else {
      values = data.rest(type);
      countUp(range.firstValue(), range.endValue());
    }
    range.spread(decoded, values.idOfNull());
    values.pick(decoded, rows, into, at);
  }

  private LoadedPage of(List<LoadedPage> loaded, int column) {
    while (loaded.size() <= column) {
      loaded.add(new LoadedPage(loader));
    }
    return loaded.get(column);
  }

  /// Parquet has no unit coarser than the millisecond, so any such was written as nanoseconds.
  private void toNanos(TimeUnit unit, int count) {
    long nanos = unit.compareTo(TimeUnit.MILLISECONDS) > 0 ? 1 : unit.toNanos(1);
    for (int at = 0; at < count; at++) {
      decoded[at] *= nanos;
    }
  }

  /// A plain page is its own dictionary, whose ids come in order.
  private void countUp(int from, int to) {
    for (int id = from; id < to; id++) {
      decoded[id - from] = id;
    }
  }

  @Override
  public void close() {
    loader.close();
  }
}
