package wick.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Conversions;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Type;
import wick.parquet.FileBytes;
import wick.parquet.PageIndex;
import wick.parquet.PageReader;

/// Reads slices as batches of a table's view. For one thread at a time.
///
/// A column that a file lacks is null, and one of another type is converted. So a file can be read
/// in any later form of its table.
final class SliceReader implements AutoCloseable {
  /// Making their buffers takes as long as a small query does, so queries hand them on.
  private static final Queue<Buffers> SPARE =
      new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

  private record Buffers(PageReader pages, LongColumn times) {}

  private final TableForm form;
  private final long signature;
  private final Dictionary symbols;
  private final PageReader pages;
  private final LongColumn times;
  private @Nullable Part openPart;
  private @Nullable FileChannel channel;

  SliceReader(TableForm form, long signature, Dictionary symbols) {
    this.form = form;
    this.signature = signature;
    this.symbols = symbols;
    Buffers spare = SPARE.poll();
    this.pages = spare == null ? new PageReader() : spare.pages();
    this.times = spare == null ? new LongColumn() : spare.times();
  }

  /// Appends the rows that the slice's extent wants.
  void read(Slice slice, Batch into) {
    try {
      if (slice.isWhole()) {
        append(
            slice, slice.index.firstRow(slice.from), slice.index.firstRow(slice.to), into, false);
        return;
      }
      int[] ranges = wantedRanges(slice);
      if (ranges.length == 2) {
        append(slice, ranges[0], ranges[1], into, true);
      } else if (ranges.length > 0) {
        Batch all = into.emptyCopy();
        append(slice, ranges[0], ranges[ranges.length - 1], all, true);
        for (int at = 0; at < ranges.length; at += 2) {
          into.append(all, ranges[at] - ranges[0], ranges[at + 1] - ranges[0]);
        }
      }
    } catch (IOException e) {
      throw slice.part().damaged(e);
    }
  }

  /// Pairs of the file's rows: the first of a range, and the one after its last.
  private int[] wantedRanges(Slice slice) throws IOException {
    PartIndex index = slice.index;
    int origin = index.firstRow(slice.from);
    times.reserve(slice.rows());
    readColumn(slice, new Field(Names.TIME, Type.TIME), origin, origin + slice.rows(), times, 0);
    int[] ranges = new int[2 * (slice.to - slice.from)];
    int count = 0;
    for (int segment = slice.from; segment < slice.to; segment++) {
      Span span = slice.spanOf(segment);
      if (span != null) {
        int end = index.firstRow(segment + 1) - origin;
        int from = firstFrom(span.from(), index.firstRow(segment) - origin, end);
        int to = firstFrom(span.before(), from, end);
        if (from < to) {
          boolean joins = count > 0 && ranges[count - 1] == origin + from;
          if (!joins) {
            ranges[count] = origin + from;
            count += 2;
          }
          ranges[count - 1] = origin + to;
        }
      }
    }
    return Arrays.copyOf(ranges, count);
  }

  private int firstFrom(long time, int from, int to) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (times.values()[middle] < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// @param hasTimes whether the slice's times have just been read
  private void append(Slice slice, int from, int to, Batch into, boolean hasTimes)
      throws IOException {
    int at = into.rows();
    into.resize(at + to - from);
    for (int index = 0; index < into.schema().size(); index++) {
      Field field = into.schema().field(index);
      if (field.name().equals(Names.SYM) && slice.file().form() == signature) {
        fillSymbols(slice, from, to, into.symbols(Names.SYM).codes(), at);
      } else if (field.name().equals(Names.TIME) && hasTimes) {
        int origin = slice.index.firstRow(slice.from);
        into.column(index).copy(times, from - origin, to - origin, at);
      } else {
        readColumn(slice, field, from, to, into.column(index), at);
      }
    }
  }

  /// The index has the symbols, so their pages need not be read.
  private void fillSymbols(Slice slice, int from, int to, int[] codes, int at) {
    PartIndex index = slice.index;
    for (int segment = slice.from; segment < slice.to; segment++) {
      int start = Math.max(from, index.firstRow(segment));
      int end = Math.min(to, index.firstRow(segment + 1));
      if (start < end) {
        Arrays.fill(codes, at + start - from, at + end - from, slice.codeOf(segment, symbols));
      }
    }
  }

  private void readColumn(Slice slice, Field field, int from, int to, Column into, int at)
      throws IOException {
    String name = slice.part().isSummary() ? field.name() : form.storedName(field.name());
    PageIndex index = slice.index.pages();
    int column = name == null ? -1 : index.schema().indexOf(name);
    if (column < 0 && field.name().equals(Names.TIME)) {
      Arrays.fill(((LongColumn) into).values(), at, at + to - from, 0);
    } else if (column < 0
        && field.name().equals(Names.LAYOUT)
        && form.layout() != null
        && into instanceof SymbolColumn layouts) {
      Arrays.fill(layouts.codes(), at, at + to - from, symbols.code(form.layout()));
    } else if (column < 0) {
      into.setNulls(at, at + to - from);
    } else if (isText(field)
        ? isText(index.schema().field(column))
        : index.schema().field(column).type() == field.type()) {
      pages.read(open(slice.part()), index, slice.page(), column, from, to, into, at);
    } else {
      Batch stored = Batch.empty(Schema.of(index.schema().field(column)), symbols);
      stored.resize(to - from);
      pages.read(open(slice.part()), index, slice.page(), column, from, to, stored.column(0), 0);
      Conversions.convert(stored, 0, into, at);
    }
  }

  private static boolean isText(Field field) {
    return field.type() == Type.SYMBOL || field.type() == Type.TEXT;
  }

  private FileBytes open(Part part) throws IOException {
    FileBytes memory = part.memory();
    if (memory != null) {
      return memory;
    }
    if (channel == null || !part.equals(openPart)) {
      closeFile();
      channel = FileChannel.open(part.path());
      openPart = part;
    }
    return channel::read;
  }

  private void closeFile() {
    IOUtils.closeQuietly(channel);
    channel = null;
  }

  @Override
  public void close() {
    closeFile();
    if (!SPARE.offer(new Buffers(pages, times))) {
      pages.close();
    }
  }
}
