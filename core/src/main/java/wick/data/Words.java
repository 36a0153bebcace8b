package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Short text held in a `long`: up to eight bytes of UTF-8, the first in the lowest, then zeros.
///
/// Printing into words costs a fraction of printing into bytes, because no value has to wait to
/// learn where the one before it ended. [Printout#appendWords] joins them afterwards.
public final class Words {
  /// Marks a place whose text is not in words. No UTF-8 has these bytes.
  public static final long GAP = -1;

  /// Loads or stores a word at any index of a byte array.
  public static final VarHandle IN_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /// The text in as many words as it takes. It must not hold a zero byte.
  public static long[] of(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    long[] words = new long[Math.ceilDiv(utf8.length, Long.BYTES)];
    for (int at = 0; at < utf8.length; at++) {
      words[at / Long.BYTES] |= (utf8[at] & 0xffL) << (Byte.SIZE * (at % Long.BYTES));
    }
    return words;
  }

  /// Word `index` of the text, which is empty past its end.
  public static long of(String text, int index) {
    long[] words = of(text);
    return index < words.length ? words[index] : 0;
  }

  /// The bytes up to the last that is not zero.
  static int length(long word) {
    return Long.BYTES - (Long.numberOfLeadingZeros(word) >>> 3);
  }

  /// The first `count` bytes, 0 to 8.
  static long first(long word, int count) {
    // In two halves, since Java takes a shift by 64 for none.
    return word & ~(-1L << (4 * count) << (4 * count));
  }

  /// What follows the first `count` bytes, 0 to 7.
  static long skip(long word, int count) {
    return word >>> (Byte.SIZE * count);
  }
}
