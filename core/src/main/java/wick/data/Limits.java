package wick.data;

/// Sizes past which input is refused. Each is far above real use; `docs/errors.md` lists them.
public final class Limits {
  public static final int LINE_BYTES = 1 << 20;
  public static final int COLUMNS = 2_000;

  /// Of a column that a live write adds.
  public static final int NAME_CHARACTERS = 1_000;

  /// Past this, live writes make no more.
  public static final int TABLES = 10_000;

  /// Lower under a small heap, so that the refusal comes before the memory runs out.
  public static final int SYMBOLS =
      (int) Math.min(10_000_000, Runtime.getRuntime().maxMemory() / 640);

  public static final long FILLED_BARS = 1_000_000_000;

  /// Tick files shrink 5 to 30 times. Deflate itself stops at about 1,030.
  public static final int DECOMPRESSION_RATIO = 500;

  /// Output below this size is never refused for its ratio.
  public static final long DECOMPRESSION_GRACE_BYTES = 64 << 20;

  /// Archives within archives.
  public static final int NESTING = 4;

  /// The files that one URL stands for, with their checksums and before `--match`.
  public static final int FETCHED_FILES = 1_000_000;

  public static final int LISTING_PAGES = 10_000;
  public static final int LISTING_PAGE_BYTES = 16 << 20;
  public static final int LISTING_DEPTH = 12;
  public static final int REDIRECTS = 10;

  /// One load on a server.
  public static final long UPLOAD_BYTES = 64L << 30;

  public static final int UPLOAD_FILES = 100_000;

  private Limits() {}
}
