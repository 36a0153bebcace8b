package wick.data;

/// Decides between a quick loop over a stint of like rows, and a general loop over any.
public final class Stints {
  private static final int BREAK_EVEN_ROWS = 12;
  private static final int TRIAL_STINTS = 32;

  private Stints() {}

  /// Whether the stints so far have been long enough to repay starting each one.
  public static boolean stillPay(int stints, int rowsDone) {
    return stints <= TRIAL_STINTS + rowsDone / BREAK_EVEN_ROWS;
  }
}
