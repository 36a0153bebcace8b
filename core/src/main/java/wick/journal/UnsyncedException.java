package wick.journal;

import java.io.IOException;

/// Writing or syncing a frame failed, so its records may or may not be kept.
public final class UnsyncedException extends IOException {
  private static final long serialVersionUID = 1;

  UnsyncedException(Throwable cause) {
    super(cause.getMessage(), cause);
  }
}
