package wick.bars;

/// A batch's rows cut into runs, each of one symbol, in time order, and bound for one partial bar.
///
/// Run `i` is rows `[bounds[i], bounds[i + 1])`, and its bar is row `slots[i]` of the state.
public final class Runs {
  int[] bounds = {0};
  int[] slots = {};
  int count;

  /// Orders the batch among others that have ticks of the same symbol and time.
  int order;

  /// Ends a run before row `end`.
  void add(int slot, int end) {
    slots[count] = slot;
    bounds[++count] = end;
  }

  void reserve(int rows) {
    if (slots.length < rows) {
      slots = new int[rows + rows / 8];
      bounds = new int[slots.length + 1];
    }
  }
}
