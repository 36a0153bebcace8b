package wick.cli.sample;

/// An invented currency pair, such as `EUU/UDD`.
record Pair(String name, double firstBid) {
  /// The tutorial's two pairs, and then as many more as are asked for.
  static Pair number(int index) {
    return switch (index) {
      case 0 -> new Pair("EUU/UDD", 1.3);
      case 1 -> new Pair("UDD/JPP", 110);
      // The two price levels alternate, so that ten times the pairs is ten times the bytes.
      default -> new Pair(currency(index) + "/UDD", number(index % 2).firstBid);
    };
  }

  private static String currency(int index) {
    return "X" + (char) ('A' + index / 26) + (char) ('A' + index % 26);
  }
}
