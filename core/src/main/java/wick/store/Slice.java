package wick.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.sort.Order;
import wick.sort.Page;
import wick.sort.Place;

/// What an extent wants of some neighbouring segments in one page: the least that is ever read.
public final class Slice {
  /// Smaller segments share a slice, so that their page is not unpacked for each of them.
  static final int OWN_SLICE_ROWS = 1024;

  private final StoredFile file;
  private final Part part;
  final PartIndex index;
  private final Extent extent;

  /// Narrows the extent further.
  private final Span limit;

  /// The segments are `[from, to)`.
  final int from;

  final int to;

  /// The codes of the symbols, as far as they are known, from the segment `origin` on.
  private final int[] codes;

  private final int origin;

  private Slice(Slice whole, int from, int to, Span limit) {
    this.file = whole.file;
    this.part = whole.part;
    this.index = whole.index;
    this.extent = whole.extent;
    this.limit = limit;
    this.from = from;
    this.to = to;
    this.codes = whole.codes;
    this.origin = whole.origin;
  }

  private Slice(StoredFile file, Part part, PartIndex index, Extent extent, int from, int to) {
    this.limit = Span.ALL;
    this.origin = from;
    this.codes = new int[to - from];
    this.file = file;
    this.part = part;
    this.index = index;
    this.extent = extent;
    this.from = from;
    this.to = to;
  }

  /// The slices of the files' ticks, in the order of their ties.
  public static List<Slice> of(List<StoredFile> files, Extent extent) {
    List<Slice> slices = new ArrayList<>();
    for (StoredFile file : files) {
      if (extent.hull().touches(file.first(), file.last())) {
        slices.addAll(of(file, file.ticks(), extent));
      }
    }
    return slices;
  }

  /// The slices of one of the file's parts, in order.
  public static List<Slice> of(StoredFile file, Part part, Extent extent) {
    PartIndex index = part.index();
    List<Slice> slices = new ArrayList<>();
    int from = 0;
    int to = 0;
    for (int symbol : extent.symbolsIn(index)) {
      Span span = requireNonNull(extent.spanOf(index.symbol(symbol)));
      for (int segment = index.firstSegment(symbol);
          segment < index.firstSegment(symbol + 1);
          segment++) {
        if (span.touches(index.first(segment), index.last(segment))) {
          if (from == to || !mayShare(index, from, segment)) {
            if (from < to) {
              slices.add(new Slice(file, part, index, extent, from, to));
            }
            from = segment;
          }
          to = segment + 1;
        }
      }
    }
    if (from < to) {
      slices.add(new Slice(file, part, index, extent, from, to));
    }
    return slices;
  }

  private static boolean mayShare(PartIndex index, int segment, int other) {
    return index.pageOf(segment) == index.pageOf(other)
        && Math.max(index.rows(segment), index.rows(other)) < OWN_SLICE_ROWS;
  }

  public StoredFile file() {
    return file;
  }

  public Part part() {
    return part;
  }

  /// No fewer than the extent wants.
  public int rows() {
    return index.firstRow(to) - index.firstRow(from);
  }

  /// Asks about the rows of one symbol, which lie from `first` to `last`.
  @FunctionalInterface
  public interface SegmentTest {
    boolean passes(int symbol, long first, long last);
  }

  public boolean hasSegment(Dictionary symbols, SegmentTest test) {
    for (int segment = from; segment < to; segment++) {
      if (test.passes(codeOf(segment, symbols), index.first(segment), index.last(segment))) {
        return true;
      }
    }
    return false;
  }

  int page() {
    return index.pageOf(from);
  }

  /// Null where the extent leaves the segment's symbol out.
  @Nullable Span spanOf(int segment) {
    Span span = extent.spanOf(symbolOf(segment));
    return span == null || limit.equals(Span.ALL) ? span : span.within(limit);
  }

  private String symbolOf(int segment) {
    return index.symbol(index.symbolOf(segment));
  }

  /// The code of a segment's symbol. A slice serves one scan, and so one dictionary.
  int codeOf(int segment, Dictionary symbols) {
    // Threads may race here, since they all write the same.
    if (codes[segment - origin] == Dictionary.NULL) {
      codes[segment - origin] = symbols.code(symbolOf(segment));
    }
    return codes[segment - origin];
  }

  /// Some of its segments, within a span.
  Slice narrowed(int newFrom, int newTo, Span span) {
    return new Slice(this, newFrom, newTo, span);
  }

  /// Whether the extent wants every row.
  boolean isWhole() {
    for (int segment = from; segment < to; segment++) {
      Span span = spanOf(segment);
      if (span == null || !span.covers(index.first(segment), index.last(segment))) {
        return false;
      }
    }
    return true;
  }

  /// These rows as the sorter sees them.
  Page asPage(Order order, Dictionary symbols, Consumer<Batch> loader) {
    long first = index.first(from);
    long last = index.last(to - 1);
    for (int segment = from; segment < to && order == Order.TIME; segment++) {
      first = Math.min(first, index.first(segment));
      last = Math.max(last, index.last(segment));
    }
    return new Page(
        rows(),
        new Place(codeOf(from, symbols), first),
        new Place(codeOf(to - 1, symbols), last),
        order == Order.SYM || to - from == 1,
        loader);
  }
}
