package wick.live;

import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import wick.data.WickException;

/// Runs jobs that are tried again and again, and logs only news of them: that one has started to
/// fail, fails for another cause, or works again. Any thread may use it.
final class Troubles {
  private final System.Logger log;
  private final Map<String, String> causes = new ConcurrentHashMap<>();
  private final LongAdder failures = new LongAdder();

  Troubles(System.Logger log) {
    this.log = log;
  }

  /// Whether the work succeeded.
  ///
  /// @param job follows "Cannot" in the log
  boolean attempt(String job, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      report(job, e);
      failures.increment();
      return false;
    }
    if (causes.remove(job) != null) {
      log.log(Level.INFO, "Can " + job + " again.");
    }
    return true;
  }

  private void report(String job, Throwable failure) {
    String cause = failure.toString();
    if (cause.equals(causes.put(job, cause))) {
      return;
    }
    String start = "Cannot " + job + ", and will try again";
    if (failure instanceof WickException known) {
      log.log(Level.WARNING, start + ": " + known.problem() + ". To fix: " + known.remedy() + ".");
    } else {
      log.log(Level.ERROR, start + ".", failure);
    }
  }

  boolean isFailing(String job) {
    return causes.containsKey(job);
  }

  /// Every attempt that has failed, logged or not.
  long failures() {
    return failures.sum();
  }
}
