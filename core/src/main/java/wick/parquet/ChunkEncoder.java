package wick.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import wick.data.Batch;
import wick.data.Type;

/// Encodes each column of a row group, a page at a time so that the work stays in the cache.
///
/// Pages use a dictionary until one has too many new values for that to pay, and from there on do
/// without. One thread uses an encoder at a time, for group after group.
final class ChunkEncoder implements AutoCloseable {
  private final long[] keys = new long[Cuts.PAGE_ROWS];
  private final PageBuffer page = new PageBuffer();
  private final Levels levels = new Levels();
  private final Deltas deltas = new Deltas();
  private final KeyDictionary dictionary = new KeyDictionary();
  private final IdEncoder ids = new IdEncoder(dictionary);
  private final Compressor compressor = new Compressor();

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
    boolean numbering = true;
    int nulls = 0;
    for (int cut = 0; cut < cuts.length - 1; cut++) {
      int rows = cuts[cut + 1] - cuts[cut];
      source.fill(cuts[cut], rows, keys);
      page.clear();
      int count = levels.write(keys, rows, page);
      nulls += rows - count;
      if (numbering && count > 0) {
        numbering = ids.write(keys, count, mostNewValues(source.type, count), page);
      }
      if (numbering && count > 0) {
        pages.add(seal(PageKind.IDS, rows));
      } else {
        bounds.include(keys, count);
        pages.add(seal(writeValues(source, count), rows));
      }
    }
    if (dictionary.size() > 0) {
      bounds.include(dictionary.entries(), dictionary.size());
      page.clear();
      source.writePlain(dictionary.entries(), dictionary.size(), page);
      pages.addFirst(seal(PageKind.DICTIONARY, dictionary.size()));
    }
    return new Chunk(pages, cuts[cuts.length - 1] - cuts[0], bounds.statistics(nulls));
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

  private PageKind writeValues(Keys source, int count) {
    if (count > 0 && (source.type == Type.TIME || source.type == Type.INTEGER)) {
      deltas.write(keys, count, page);
      return PageKind.DELTAS;
    }
    source.writePlain(keys, count, page);
    return PageKind.PLAIN;
  }

  private Page seal(PageKind kind, int count) {
    return Page.of(kind, count, compressor.compress(page), page.size());
  }

  @Override
  public void close() {
    compressor.close();
  }
}
