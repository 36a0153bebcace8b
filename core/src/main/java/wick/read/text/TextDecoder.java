package wick.read.text;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Limits;
import wick.data.LongColumn;
import wick.data.NumberText;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Type;

/// Cells to symbols and free text. It remembers the symbols that its thread has seen.
public final class TextDecoder {
  private static final int MAX_SLOTS = Integer.highestOneBit(Math.min(Limits.SYMBOLS, 1 << 19));
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final Dictionary dictionary;

  /// Two words a slot. A cell under 16 bytes is its own key, with its length in the last byte. A
  /// longer one has its hash and a negative word, and its bytes are kept in [#longCells].
  private long[] keys = new long[2 * 64];

  private int[] codes = new int[64];
  private byte[][] longCells = new byte[64][];
  private int used;

  public TextDecoder(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  /// Reads a column of any type but a time.
  public void decode(
      Cells cells, int rows, Type type, NumberText.Mark mark, Column out, BadCells bad) {
    switch (type) {
      case DOUBLE -> NumberDecoder.doubles(cells, rows, mark, ((DoubleColumn) out).values(), bad);
      case BOOLEAN -> NumberDecoder.booleans(cells, rows, ((LongColumn) out).values(), bad);
      case INTEGER -> NumberDecoder.integers(cells, rows, ((LongColumn) out).values(), bad);
      case SYMBOL -> symbols(cells, rows, ((SymbolColumn) out).codes(), bad);
      case TEXT -> texts(cells, rows, (TextColumn) out, bad);
      case TIME, DECIMAL -> throw new IllegalArgumentException("no plain cell holds a " + type);
    }
  }

  public void symbols(Cells cells, int rows, int[] out, BadCells bad) {
    if (cells.isConstant()) {
      Arrays.fill(out, 0, rows, dictionary.code(cells.text(0)));
      return;
    }
    for (int row = recall(cells, 0, rows, out);
        row < rows;
        row = recall(cells, row + 1, rows, out)) {
      out[row] = learn(cells, row, bad);
    }
  }

  /// Reads rows until one has a symbol not seen before, and returns that row.
  private int recall(Cells cells, int from, int to, int[] out) {
    byte[] bytes = cells.bytes;
    int row = from;
    // Most files have one symbol, and then each row need only be compared with the first.
    if (row < to && cells.end(row) - cells.start(row) < 16) {
      int length = cells.end(row) - cells.start(row);
      int slot =
          probe(head(bytes, cells.start(row), length), tail(bytes, cells.start(row), length));
      row = keys[2 * slot + 1] == 0 ? row : endOfRun(cells, row, to, length);
      Arrays.fill(out, from, row, codes[slot]);
    }
    for (; row < to; row++) {
      int start = cells.start(row);
      int length = cells.end(row) - start;
      long tail = tail(bytes, start, length);
      int slot = probe(head(bytes, start, length), tail);
      if (keys[2 * slot + 1] == 0 || (tail < 0 && !holds(longCells[slot], cells, row))) {
        break;
      }
      out[row] = codes[slot];
    }
    return row;
  }

  /// The first row whose cell differs from that of row `from`, which is under 16 bytes long.
  private static int endOfRun(Cells cells, int from, int to, int length) {
    byte[] bytes = cells.bytes;
    long mask = Swar.firstBytes(length);
    int last = Math.max(0, length - 8);
    long head = Swar.word(bytes, cells.start(from));
    long tail = Swar.word(bytes, cells.start(from) + last);
    for (int row = from; row < to; row++) {
      int start = cells.start(row);
      long change =
          (Swar.word(bytes, start) ^ head)
              | (last == 0 ? 0 : Swar.word(bytes, start + last) ^ tail);
      if ((change & mask) != 0 || cells.end(row) - start != length) {
        return row;
      }
    }
    return to;
  }

  private static long head(byte[] bytes, int start, int length) {
    if (length < 16) {
      return Swar.word(bytes, start) & Swar.firstBytes(length);
    }
    long hash = length;
    for (int at = 0; at < length - 8; at += 8) {
      hash = Long.rotateLeft((hash ^ Swar.word(bytes, start + at)) * MIX, 31);
    }
    return hash ^ (Swar.word(bytes, start + length - 8) * MIX);
  }

  /// Never zero, which marks a free slot.
  private static long tail(byte[] bytes, int start, int length) {
    long rest = length <= 8 ? 0 : Swar.word(bytes, start + 8) & Swar.firstBytes(length - 8);
    return length < 16 ? rest | ((length + 1L) << 56) : -1;
  }

  /// The slot that has the key, or else the free one where it belongs.
  private int probe(long head, long tail) {
    int slot =
        (int) (((head * MIX + tail) * MIX) >>> (Long.numberOfLeadingZeros(codes.length) + 1));
    while ((keys[2 * slot] != head || keys[2 * slot + 1] != tail) && keys[2 * slot + 1] != 0) {
      slot = (slot + 1) & (codes.length - 1);
    }
    return slot;
  }

  private static boolean holds(byte[] known, Cells cells, int row) {
    return Arrays.equals(known, 0, known.length, cells.bytes, cells.start(row), cells.end(row));
  }

  private int learn(Cells cells, int row, BadCells bad) {
    String text = checkedText(cells, row, bad);
    if (text == null) {
      return Dictionary.NULL;
    }
    // A sparse table is seldom probed twice, and the second probe is a mispredicted branch.
    if (8 * used >= codes.length && (codes.length < MAX_SLOTS || 2 * used >= codes.length)) {
      grow();
    }
    int code = dictionary.code(text);
    byte[] cell = Arrays.copyOfRange(cells.bytes, cells.start(row), cells.end(row));
    put(
        head(cells.bytes, cells.start(row), cell.length),
        tail(cells.bytes, cells.start(row), cell.length),
        code,
        cell);
    return code;
  }

  private void put(long head, long tail, int code, byte[] cell) {
    int slot = probe(head, tail);
    keys[2 * slot] = head;
    keys[2 * slot + 1] = tail;
    codes[slot] = code;
    longCells[slot] = cell;
    used++;
  }

  /// At the largest size it starts afresh, so that memory does not grow with threads times symbols.
  private void grow() {
    long[] oldKeys = keys;
    int[] oldCodes = codes;
    byte[][] oldCells = longCells;
    int slots = Math.min(2 * codes.length, MAX_SLOTS);
    keys = new long[2 * slots];
    codes = new int[slots];
    longCells = new byte[slots][];
    used = 0;
    for (int slot = 0; slot < oldCodes.length && slots > oldCodes.length; slot++) {
      if (oldKeys[2 * slot + 1] != 0) {
        put(oldKeys[2 * slot], oldKeys[2 * slot + 1], oldCodes[slot], oldCells[slot]);
      }
    }
  }

  public static void texts(Cells cells, int rows, TextColumn out, BadCells bad) {
    for (int row = 0; row < rows; row++) {
      int start = cells.start(row);
      int end = cells.end(row);
      end -= end > start && cells.bytes[end - 1] == '\r' ? 1 : 0;
      if (isPlain(cells.bytes, start, end)) {
        out.set(row, cells.bytes, start, end);
      } else {
        out.set(row, requireNonNullElse(checkedText(cells, row, bad), ""));
      }
    }
  }

  /// Whether the cell is ASCII that needs no trimming or unquoting.
  private static boolean isPlain(byte[] bytes, int start, int end) {
    long all = 0;
    for (int at = start; at < end; at += 8) {
      all |= Swar.word(bytes, at) & Swar.firstBytes(end - at);
    }
    return start == end
        || ((all & Swar.HIGH_BITS) == 0 && bytes[start] > '\'' && bytes[end - 1] > '"');
  }

  private static @Nullable String checkedText(Cells cells, int row, BadCells bad) {
    String text = cells.text(row);
    if (text.indexOf(0xFFFD) < 0 || cells.isUtf8(row)) {
      return text;
    }
    bad.add(
        row, text, "is not UTF-8 text", "name the file's encoding, as in --encoding windows-1252");
    return null;
  }
}
