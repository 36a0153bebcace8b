package wick.server;

import java.time.Instant;
import java.util.function.BooleanSupplier;
import wick.data.Times;
import wick.data.WickException;
import wick.flux.Flux;
import wick.live.Receipt;
import wick.server.auth.Caller;
import wick.server.gateway.Asker;
import wick.server.gateway.Scripts;
import wick.server.http.Failures;
import wick.server.task.Engine;

/// Runs tasks as a query's script is run, and tells as little of a failure as a reply does.
record ScriptEngine(Scripts scripts, Failures failures) implements Engine {
  @Override
  public long run(Flux script, Caller caller, Instant now, BooleanSupplier isStopped) {
    Receipt receipt = scripts.run(script, Times.of(now), new Asker(caller, null, isStopped));
    // Nobody watches a task, so a hole in its output must show in its status.
    if (receipt.dropped() > 0) {
      throw new WickException(
          "partial write: " + receipt.reason() + " dropped=" + receipt.dropped(),
          "write values that fit the bucket and its tables");
    }
    return receipt.accepted();
  }

  @Override
  public String explain(Throwable failure) {
    return String.valueOf(failures.refusalFor(failure, "a task").getMessage());
  }
}
