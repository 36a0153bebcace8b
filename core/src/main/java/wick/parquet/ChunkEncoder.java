package wick.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import wick.data.Batch;
import wick.data.Type;
import wick.parquet.Compressor.Effort;

/// Encodes each column of a row group, a page at a time so that the work stays in the cache.
///
/// Pages use a dictionary until one has too many new values for that to pay, and from there on do
/// without. One thread uses an encoder at a time, for group after group.
final class ChunkEncoder implements AutoCloseable {
  private static final double POOR_RATIO = 0.98;

  private final long[] keys = new long[Cuts.PAGE_ROWS];
  private final PageBuffer page = new PageBuffer();
  private final Levels levels = new Levels();
  private final Deltas deltas = new Deltas();
  private final KeyDictionary dictionary = new KeyDictionary();
  private final IdEncoder ids = new IdEncoder(dictionary);
  private final Compressor compressor = new Compressor();
  private boolean isNumbering;
  private Effort deltasEffort = Effort.USUAL;

  /// `cuts` is from [Cuts#pages].
  List<Chunk> encode(Batch rows, int[] cuts, TimeUnit unit) {
    List<Chunk> chunks = new ArrayList<>();
    for (int index = 0; index < rows.schema().size(); index++) {
      Type type = rows.schema().field(index).type();
      chunks.add(encode(new Keys(type, rows.column(index), unit), cuts));
    }
    return chunks;
  }

  private Chunk encode(Keys source, int[] cuts) {
    List<Page> pages = new ArrayList<>();
    Bounds bounds = new Bounds(source);
    dictionary.clear();
    isNumbering = true;
    deltasEffort = Effort.USUAL;
    for (int cut = 1; cut < cuts.length; cut++) {
      pages.add(dataPage(source, cuts[cut - 1], cuts[cut] - cuts[cut - 1], bounds));
    }
    if (dictionary.size() > 0) {
      bounds.include(dictionary.entries(), dictionary.size());
      page.clear();
      source.writePlain(dictionary.entries(), dictionary.size(), page);
      pages.addFirst(seal(PageKind.DICTIONARY, dictionary.size(), Effort.SHORT_MATCHES));
    }
    return new Chunk(pages, cuts[cuts.length - 1] - cuts[0], bounds.statistics());
  }

  private Page dataPage(Keys source, int from, int rows, Bounds bounds) {
    boolean hasNull = source.fill(from, rows, keys);
    page.clear();
    int count = levels.write(keys, rows, hasNull, page);
    bounds.addNulls(rows - count);
    if (count == 0) {
      return seal(PageKind.PLAIN, rows, Effort.NONE);
    }
    isNumbering = isNumbering && ids.write(keys, count, mostNewValues(source.type, count), page);
    if (isNumbering) {
      return seal(
          PageKind.IDS, rows, ids.width() > Byte.SIZE ? Effort.SHORT_MATCHES : Effort.USUAL);
    }
    bounds.include(keys, count);
    if (source.type == Type.TIME || source.type == Type.INTEGER) {
      return deltasPage(count, rows);
    }
    source.writePlain(keys, count, page);
    return seal(PageKind.PLAIN, rows, Effort.USUAL);
  }

  /// Packed deltas are often noise to zstd. Once a page shows that, the rest of the chunk is
  /// spared.
  private Page deltasPage(int count, int rows) {
    deltas.write(keys, count, page);
    Page sealed = seal(PageKind.DELTAS, rows, deltasEffort);
    if (sealed.body().length > page.size() * POOR_RATIO) {
      deltasEffort = Effort.NONE;
    }
    return sealed;
  }

  /// What a page of `count` values may add to a dictionary that pays.
  private static int mostNewValues(Type type, int count) {
    return switch (type) {
      case TIME, BOOLEAN -> 0;
      // Deltas do well enough unless a few values, such as round lots, keep coming back.
      case INTEGER -> count / 8;
      case DOUBLE, DECIMAL, SYMBOL, TEXT -> Math.ceilDiv(count, 2);
    };
  }

  private Page seal(PageKind kind, int count, Effort effort) {
    return Page.of(kind, count, compressor.compress(page, effort), page.size());
  }

  @Override
  public void close() {
    compressor.close();
  }
}
