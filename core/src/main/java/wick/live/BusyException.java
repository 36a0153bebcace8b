package wick.live;

import org.jspecify.annotations.Nullable;
import wick.data.WickException;

/// The disk has fallen behind or is full. The same write may succeed later.
public final class BusyException extends WickException {
  private static final long serialVersionUID = 1;

  public BusyException(String problem, String remedy, @Nullable Throwable cause) {
    super(problem, remedy, cause);
  }
}
