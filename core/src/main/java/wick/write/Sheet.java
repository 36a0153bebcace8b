package wick.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.Printout;
import wick.data.Schema;
import wick.data.Words;
import wick.data.Zone;

/// The lines of one batch, printed a tile of rows at a time. One thread uses it at a time.
///
/// A tile is a grid of [Words] with a row for each line. The commas, names and line ends in it are
/// set once. Each column then fills its own places, and one tight loop joins all the words.
final class Sheet {
  /// Small enough to stay in the fastest cache.
  private static final int TILE_WORDS = 1 << 10;

  private static final int MOST_GUESSED_BYTES = 16 << 20;

  private final CellPrinter[] printers;

  /// Where in a row of the tile each column's words start, in rising order.
  private final int[] starts;

  private final int rowWords;
  private final int tileRows;
  private final long[] tile;
  private final Printout text = new Printout();
  private int rows;

  Sheet(Schema schema, Dialect dialect, Zone zone) {
    printers = new CellPrinter[schema.size()];
    starts = new int[schema.size()];
    long[] row = {};
    for (int index = 0; index < printers.length; index++) {
      Field field = schema.field(index);
      printers[index] = CellPrinter.of(field.type(), dialect, zone);
      row = extended(row, Words.of(dialect.before(index, field.name())));
      starts[index] = row.length;
      row = extended(row, new long[printers[index].width()]);
    }
    row = extended(row, Words.of(dialect.rowEnd()));
    rowWords = row.length;
    tileRows = Math.ceilDiv(TILE_WORDS, rowWords);
    tile = new long[tileRows * rowWords];
    for (int at = 0; at < tile.length; at += rowWords) {
      System.arraycopy(row, 0, tile, at, rowWords);
    }
  }

  private static long[] extended(long[] words, long[] more) {
    long[] both = Arrays.copyOf(words, words.length + more.length);
    System.arraycopy(more, 0, both, words.length, more.length);
    return both;
  }

  /// Replaces the lines with those of `batch`.
  void print(Batch batch) {
    rows = batch.rows();
    text.clear();
    for (int from = 0; from < rows; from += tileRows) {
      int count = Math.min(tileRows, rows - from);
      for (int index = 0; index < printers.length; index++) {
        fill(index, batch.column(index), from, count);
      }
      join(batch, from, count * rowWords);
      if (from == 0) {
        // The rest is likely to be as wide, and growing would copy it all several times.
        text.reserve(
            (int) Math.min(MOST_GUESSED_BYTES, 9L * text.size() * (rows - count) / count / 8));
      }
    }
  }

  private void fill(int index, Column column, int from, int count) {
    CellPrinter printer = printers[index];
    for (int row = from, at = starts[index]; row < from + count; row++, at += rowWords) {
      printer.toWords(column, row, tile, at);
    }
  }

  private void join(Batch batch, int from, int end) {
    for (int gap = text.appendWords(tile, 0, end);
        gap < end;
        gap = text.appendWords(tile, gap + 1, end)) {
      int index = Arrays.binarySearch(starts, gap % rowWords);
      printers[index].printGap(batch.column(index), from + gap / rowWords, text);
    }
  }

  int rows() {
    return rows;
  }

  void writeTo(OutputStream out, int skippedBytes) throws IOException {
    text.writeTo(out, skippedBytes);
  }
}
