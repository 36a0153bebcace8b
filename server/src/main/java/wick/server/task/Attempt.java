package wick.server.task;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import wick.data.DiskException;
import wick.flux.Flux;
import wick.live.BusyException;
import wick.server.auth.Accounts;
import wick.server.auth.Caller;

/// A run while it is under way. Any thread may stop it.
final class Attempt {
  private final Agenda.Claim claim;
  private final boolean isLate;
  private final long startNanos = System.nanoTime();
  private volatile @Nullable End stop;

  Attempt(Agenda.Claim claim, boolean isLate) {
    this.claim = claim;
    this.isLate = isLate;
  }

  Task task() {
    return claim.task();
  }

  Run run() {
    return claim.run();
  }

  boolean isLate() {
    return isLate;
  }

  /// By the machine's own timer, as the clock may be set meanwhile.
  Duration age() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /// The first reason stands.
  synchronized void stop(End reason) {
    if (stop == null) {
      stop = reason;
    }
  }

  /// A script that gets to its end has succeeded, even if it was told to stop.
  End carryOut(Engine engine, Accounts accounts) {
    try {
      Caller caller = accounts.callerOf(task().token());
      if (caller == null) {
        return End.TOKEN_ENDED;
      }
      long written =
          engine.run(Flux.parse(task().script()), caller, run().scheduledFor(), () -> stop != null);
      return End.success(written);
    } catch (RuntimeException | Error e) {
      End reason = stop;
      // To give up for the server's own trouble would leave a hole.
      boolean mayPass = e instanceof BusyException || e instanceof DiskException;
      return reason != null
          ? reason
          : new End(mayPass ? Run.Status.SCHEDULED : Run.Status.FAILED, 0, engine.explain(e));
    }
  }
}
