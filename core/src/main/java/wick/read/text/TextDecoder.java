package wick.read.text;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.TextColumn;

/// Cells to symbols and free text. It remembers the symbols that its thread has seen.
public final class TextDecoder {
  private static final int MAX_SLOTS = 1 << 19;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final Dictionary dictionary;

  /// A cell under eight bytes is its own key. A longer one has a negative hash, and its bytes.
  private long[] keys = new long[64];

  private int[] codes = new int[64];
  private byte[][] longCells = new byte[64][];
  private int used;

  public TextDecoder(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  public void symbols(Cells cells, int rows, int[] out, BadCells bad) {
    if (cells.isConstant()) {
      Arrays.fill(out, 0, rows, dictionary.code(cells.text(0)));
      return;
    }
    byte[] bytes = cells.bytes;
    long lastKey = 0;
    int lastCode = Dictionary.NULL;
    for (int row = 0; row < rows; row++) {
      int start = cells.start(row);
      int length = cells.end(row) - start;
      long key =
          length < 8
              ? (Swar.word(bytes, start) & ((1L << (8 * length)) - 1)) | ((length + 1L) << 56)
              : hash(bytes, start, length);
      if (key != lastKey) {
        lastCode = code(key, cells, row, bad);
        lastKey = lastCode == Dictionary.NULL || key < 0 ? 0 : key;
      }
      out[row] = lastCode;
    }
  }

  private static long hash(byte[] bytes, int start, int length) {
    long hash = length;
    for (int at = 0; at < length - 8; at += 8) {
      hash = Long.rotateLeft((hash ^ Swar.word(bytes, start + at)) * MIX, 31);
    }
    return (hash ^ Swar.word(bytes, start + length - 8) * MIX) | Long.MIN_VALUE;
  }

  private int code(long key, Cells cells, int row, BadCells bad) {
    int slot = slotOf(key);
    for (; keys[slot] != 0; slot = (slot + 1) & (keys.length - 1)) {
      if (keys[slot] == key && (key > 0 || holds(longCells[slot], cells, row))) {
        return codes[slot];
      }
    }
    return learn(key, cells, row, bad);
  }

  private static boolean holds(byte[] known, Cells cells, int row) {
    return Arrays.equals(known, 0, known.length, cells.bytes, cells.start(row), cells.end(row));
  }

  private int learn(long key, Cells cells, int row, BadCells bad) {
    String text = checkedText(cells, row, bad);
    if (text == null) {
      return Dictionary.NULL;
    }
    if (2 * used >= keys.length) {
      grow();
    }
    int code = dictionary.code(text);
    put(key, code, Arrays.copyOfRange(cells.bytes, cells.start(row), cells.end(row)));
    return code;
  }

  private void put(long key, int code, byte[] cell) {
    int slot = slotOf(key);
    while (keys[slot] != 0) {
      slot = (slot + 1) & (keys.length - 1);
    }
    keys[slot] = key;
    codes[slot] = code;
    longCells[slot] = cell;
    used++;
  }

  /// At the largest size it starts afresh, so that memory does not grow with threads times symbols.
  private void grow() {
    long[] oldKeys = keys;
    int[] oldCodes = codes;
    byte[][] oldCells = longCells;
    int slots = Math.min(2 * keys.length, MAX_SLOTS);
    keys = new long[slots];
    codes = new int[slots];
    longCells = new byte[slots][];
    used = 0;
    for (int slot = 0; slot < oldKeys.length && slots > oldKeys.length; slot++) {
      if (oldKeys[slot] != 0) {
        put(oldKeys[slot], oldCodes[slot], oldCells[slot]);
      }
    }
  }

  private int slotOf(long key) {
    return (int) ((key * MIX) >>> (Long.numberOfLeadingZeros(keys.length) + 1));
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
