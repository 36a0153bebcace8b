package wick.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;

/// Where each page of a file stands. Page `p` holds the same rows in every column. Immutable.
///
/// It has an entry for each page of each column and for each dictionary, in the order of the file.
/// [PageReader] reads only the forms of page that [PageWriter] writes, so the version covers those.
public final class PageIndex {
  private static final byte VERSION = 1;

  private final Schema schema;
  private final TimeUnit unit;
  private final int[] pagesOfGroup;
  private final int[] firstRows;
  private final PageTable table;

  /// By column and page.
  private final int[][] dataEntries;

  /// By column and page. Of use only where the page holds ids.
  private final int[][] dictionaryEntries;

  PageIndex(Schema schema, TimeUnit unit, int[] pagesOfGroup, int[] firstRows, PageTable table) {
    this.schema = schema;
    this.unit = unit;
    this.pagesOfGroup = pagesOfGroup;
    this.firstRows = firstRows;
    this.table = table;
    this.dataEntries = new int[schema.size()][firstRows.length - 1];
    this.dictionaryEntries = new int[schema.size()][firstRows.length - 1];
    int entry = 0;
    int firstPage = 0;
    for (int pages : pagesOfGroup) {
      for (int column = 0; column < dataEntries.length; column++) {
        int dictionary = table.kind(entry) == PageKind.DICTIONARY ? entry++ : -1;
        for (int page = firstPage; page < firstPage + pages; page++) {
          dataEntries[column][page] = entry++;
          dictionaryEntries[column][page] = dictionary;
        }
      }
      firstPage += pages;
    }
  }

  public Schema schema() {
    return schema;
  }

  public TimeUnit timeUnit() {
    return unit;
  }

  public int pages() {
    return firstRows.length - 1;
  }

  /// `firstRow(pages())` is the number of rows.
  public int firstRow(int page) {
    return firstRows[page];
  }

  PageTable table() {
    return table;
  }

  int dataEntry(int page, int column) {
    return dataEntries[column][page];
  }

  int dictionaryEntry(int page, int column) {
    return dictionaryEntries[column][page];
  }

  /// Writes a stored format. It has no checksum of its own.
  ///
  /// ```
  /// version       1 byte
  /// time unit     text: the name of a TimeUnit
  /// columns       int, then for each a text for its name and one for the name of its Type
  /// row groups    ints: the number of pages in each
  /// first rows    ints: of each page, and then the number of rows
  /// tags          ints: of each entry, the bytes of its header << 8 | its kind,
  ///               which is 0 for a dictionary, 1 for ids, 2 for plain values, 3 for deltas
  /// lengths       ints: of each entry's compressed body
  /// checksums     ints: the CRC-32 of each body
  /// ```
  ///
  /// An int is four bytes, big-endian. Ints, and the UTF-8 of a text, follow an int that counts
  /// them. The entries lie end to end from the file's fifth byte, which gives their offsets.
  public void encode(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    writeText(unit.name(), out);
    out.writeInt(schema.size());
    for (Field field : schema.fields()) {
      writeText(field.name(), out);
      writeText(field.type().name(), out);
    }
    for (int[] ints : List.of(pagesOfGroup, firstRows, table.tags, table.lengths, table.crcs)) {
      out.writeInt(ints.length);
      for (int value : ints) {
        out.writeInt(value);
      }
    }
  }

  /// Reads what [#encode] wrote from a big-endian buffer, and leaves that just after it.
  public static PageIndex decode(ByteBuffer in) {
    byte version = in.get();
    if (version != VERSION) {
      throw new IllegalArgumentException("a page index has the unknown version " + version);
    }
    TimeUnit unit = TimeUnit.valueOf(readText(in));
    List<Field> fields = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      fields.add(new Field(readText(in), Type.valueOf(readText(in))));
    }
    int[] pagesOfGroup = readInts(in);
    int[] firstRows = readInts(in);
    PageTable table = new PageTable(readInts(in), readInts(in), readInts(in));
    return new PageIndex(new Schema(fields), unit, pagesOfGroup, firstRows, table);
  }

  private static void writeText(String text, DataOutput out) throws IOException {
    byte[] utf8 = text.getBytes(UTF_8);
    out.writeInt(utf8.length);
    out.write(utf8);
  }

  private static String readText(ByteBuffer in) {
    byte[] utf8 = new byte[in.getInt()];
    in.get(utf8);
    return new String(utf8, UTF_8);
  }

  /// In bulk, since a short process decodes its indexes before the compiler has run.
  private static int[] readInts(ByteBuffer in) {
    int[] ints = new int[in.getInt()];
    in.asIntBuffer().get(ints);
    in.position(in.position() + Integer.BYTES * ints.length);
    return ints;
  }
}
