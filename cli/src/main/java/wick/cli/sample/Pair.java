package wick.cli.sample;

/// An invented currency pair, such as `EUU/UDD`.
record Pair(String name, double firstBid, int decimals) {
  static final int DECIMALS = 5;

  /// The tutorial's two pairs, and then as many more as are asked for.
  static Pair number(int index, int yenDecimals) {
    return switch (index) {
      case 0 -> new Pair("EUU/UDD", 1.3, DECIMALS);
      case 1 -> new Pair("UDD/JPP", 110, yenDecimals);
      // The two price levels alternate, so that ten times the pairs is ten times the bytes.
      default -> number(index % 2, yenDecimals).named(currency(index) + "/UDD");
    };
  }

  private Pair named(String other) {
    return new Pair(other, firstBid, decimals);
  }

  private static String currency(int index) {
    return "X" + (char) ('A' + index / 26) + (char) ('A' + index % 26);
  }
}
