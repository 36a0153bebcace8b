package wick.flux.value;

/// An unsigned integer.
public record Uint(long bits) {
  public double toDouble() {
    return bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(bits);
  }
}
