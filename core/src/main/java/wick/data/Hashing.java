package wick.data;

/// Finds a key's place in a hash table.
public final class Hashing {
  /// Spreads evenly spaced keys, such as prices, with hardly a collision.
  private static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;

  private Hashing() {}

  /// One of `2^bits` slots.
  public static int slot(long key, int bits) {
    return (int) ((key * GOLDEN_RATIO) >>> (Long.SIZE - bits));
  }
}
