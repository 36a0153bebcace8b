package wick.read.text;

/// Tells whether all of a chunk's lines have their marks and spaces in the same places.
///
/// FX archives pad their prices, and so are like this. Their cells then need no finding.
final class FixedWidth {
  /// A chunk of uneven lines is given up after this much at most.
  private static final int BLOCK_WORDS = 1024;

  private FixedWidth() {}

  /// The length of every line with its line end, or 0 if they differ.
  static int lineBytes(Chunk chunk, Dialect dialect) {
    int length = 1 + chunk.find(dialect.lineEnd(), chunk.start, chunk.end) - chunk.start;
    if (length <= 0 || (chunk.end - chunk.start) % length != 0) {
      return 0;
    }
    long separators = dialect.separator() * Swar.ONES;
    int at = chunk.start;
    int end = chunk.end - length;
    long faults = 0;
    while (faults == 0 && end - at >= 8) {
      int words = Math.min(BLOCK_WORDS, (end - at) / 8);
      faults = faults(chunk.bytes, at, words, length, separators);
      at += 8 * words;
    }
    faults |= faults(chunk.bytes, at, 1, length, separators) & Swar.firstBytes(end - at);
    return faults == 0 ? length : 0;
  }

  /// A high bit for any byte that differs from the one a line later, where either of them matters.
  ///
  /// It has no branch, so that the JIT compiles it to vector instructions.
  private static long faults(byte[] bytes, int from, int words, int lineBytes, long separators) {
    long faults = 0;
    for (int word = 0; word < words; word++) {
      long here = Swar.word(bytes, from + 8 * word);
      long below = Swar.word(bytes, from + 8 * word + lineBytes);
      long change = here ^ below;
      long changed = ((change & Swar.LOW_BITS) + Swar.LOW_BITS) | change;
      faults |= changed & ~(harmless(here, separators) & harmless(below, separators));
    }
    return faults & Swar.HIGH_BITS;
  }

  /// The high bit of each byte that is no separator, and is past line ends, spaces and quotes.
  private static long harmless(long word, long separators) {
    long raised = word | Swar.HIGH_BITS;
    return (raised - '#' * Swar.ONES) & ((raised ^ separators) - Swar.ONES);
  }
}
