package wick.flux.value;

import wick.data.Text;
import wick.data.UsageException;

/// Sizes past which a script is refused. `docs/flux.md` lists them.
public final class FluxLimits {
  public static final int SCRIPT_CHARACTERS = 1 << 20;

  /// Of brackets, and of operators or pipes in a row.
  public static final int NESTING = 200;

  /// Of expressions, calls and streams that wait for each other as a script runs.
  public static final int DEPTH = 500;

  /// For the script itself, and again for each row that it gives to a function.
  public static final int STEPS = 5_000_000;

  public static final int STRING_CHARACTERS = 1 << 20;
  public static final int ARRAY_ELEMENTS = 1_000_000;

  /// With each counted repeat, such as `{20}`, written out, and each branch counted as 40.
  public static final int REGEX_CHARACTERS = 100_000;

  /// Of one table, where the empty ones count, and of those that one row is in.
  public static final int WINDOWS = 10_000_000;

  public static final int PIVOTED_COLUMNS = 5_000;

  /// About the most that a script may put in one column of a batch.
  public static final int BATCH_TEXT_BYTES = 32 << 20;

  private FluxLimits() {}

  /// Call it before making any.
  public static void checkWindows(long count) {
    if (count > WINDOWS) {
      throw new UsageException(
          Text.format("a table would have %,d windows, and the most is %,d", count, WINDOWS),
          "narrow the range (-3m is three minutes ago, but -3 is in 1969), use longer windows, or"
              + " set createEmpty: false");
    }
  }

  /// Call it before making the string.
  public static void checkString(long length) {
    if (length > STRING_CHARACTERS) {
      throw new UsageException(
          Text.format("a string would have more than %,d characters", STRING_CHARACTERS),
          "keep long text in several rows");
    }
  }

  public static void checkArray(long length) {
    if (length > ARRAY_ELEMENTS) {
      throw new UsageException(
          Text.format("an array would have more than %,d elements", ARRAY_ELEMENTS),
          "keep the values in a table");
    }
  }
}
