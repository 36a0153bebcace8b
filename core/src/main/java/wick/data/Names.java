package wick.data;

import java.util.List;

/// The one name that each known column has, whatever its vendor calls it.
public final class Names {
  public static final String TIME = "time";
  public static final String SYM = "sym";
  public static final String PRICE = "price";
  public static final String SIZE = "size";
  public static final String BID = "bid";
  public static final String ASK = "ask";
  public static final String BID_SIZE = "bid_size";
  public static final String ASK_SIZE = "ask_size";
  public static final String ORDER_PRICE = "order_price";
  public static final String ORDER_SIZE = "order_size";
  public static final String OPEN = "open";
  public static final String HIGH = "high";
  public static final String LOW = "low";
  public static final String CLOSE = "close";
  public static final String VOLUME = "volume";
  public static final String QUOTE_VOLUME = "quote_volume";
  public static final String VWAP = "vwap";
  public static final String COUNT = "count";
  public static final String EXCHANGE = "exchange";

  public static final List<String> OHLC = List.of(OPEN, HIGH, LOW, CLOSE);

  /// Each row's file, and its layout. These two are read only when asked for.
  public static final String FILE = "file";

  public static final String LAYOUT = "layout";

  private Names() {}
}
