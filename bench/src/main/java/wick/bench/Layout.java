package wick.bench;

/// The columns of an input. Peers are told them, while Wick has to find them out.
enum Layout {
  /// TrueFX's: pair, time, bid and ask, with no header.
  QUOTES,

  /// `time,sym,price,size`, with that header and ISO 8601 times to the microsecond.
  TRADES
}
