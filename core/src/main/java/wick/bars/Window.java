package wick.bars;

/// A stretch of time, `[start, end)`. It is filled in again and again, so that no tick allocates.
public final class Window {
  long start;
  long end;

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  public boolean holds(long time) {
    return time >= start && time < end;
  }
}
