package wick.bench;

/// The columns of an input. Peers are told them, while Wick has to find them out.
enum Layout {
  /// TrueFX's: pair, time, bid and ask, with no header.
  QUOTES,

  /// `time,sym,price,size`, with that header and ISO 8601 times to the microsecond.
  TRADES;

  /// The column that bars are made of.
  String price() {
    return this == QUOTES ? "bid" : "price";
  }

  /// A bar's volume and vwap, as both DuckDB and QuestDB take them.
  String sumsSql() {
    return this == QUOTES
        ? "NULL::DOUBLE AS volume, NULL::DOUBLE AS vwap"
        : "sum(size) AS volume, sum(price * size) / sum(size) AS vwap";
  }
}
