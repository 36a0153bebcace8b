package wick.server.task;

import org.jspecify.annotations.Nullable;

/// How an attempt at a run ended. `SCHEDULED` means that the run is to be tried again.
record End(Run.Status status, long written, @Nullable String error) {
  private static final int ERROR_CHARACTERS = 2_000;

  static final End CANCELED = new End(Run.Status.CANCELED, 0, null);
  static final End CUT_OFF = new End(Run.Status.SCHEDULED, 0, null);
  static final End TOKEN_ENDED =
      failure(
          "the task's token is revoked, inactive or expired. To fix: with a good token, change the script or create the task again");

  End {
    if (error != null && error.length() > ERROR_CHARACTERS) {
      error = error.substring(0, ERROR_CHARACTERS);
    }
  }

  static End success(long written) {
    return new End(Run.Status.SUCCESS, written, null);
  }

  static End failure(String error) {
    return new End(Run.Status.FAILED, 0, error);
  }
}
