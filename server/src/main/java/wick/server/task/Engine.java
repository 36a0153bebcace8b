package wick.server.task;

import java.time.Instant;
import java.util.function.BooleanSupplier;
import wick.flux.Flux;
import wick.server.auth.Caller;

/// What carries out a task's script.
public interface Engine {
  /// Runs it with the caller's rights, and returns how many rows it wrote. It throws soon after
  /// `isStopped` turns true, which any thread may ask.
  long run(Flux script, Caller caller, Instant now, BooleanSupplier isStopped);

  /// What the task's readers may be told of a failure.
  String explain(Throwable failure);
}
