package wick.server;

import java.time.Instant;
import java.util.function.BooleanSupplier;
import wick.data.Times;
import wick.flux.Flux;
import wick.server.auth.Caller;
import wick.server.gateway.Asker;
import wick.server.gateway.Scripts;
import wick.server.http.Failures;
import wick.server.task.Engine;

/// Runs tasks as a query's script is run, and tells as little of a failure as a reply does.
record ScriptEngine(Scripts scripts, Failures failures) implements Engine {
  @Override
  public long run(Flux script, Caller caller, Instant now, BooleanSupplier isStopped) {
    return scripts.run(script, Times.of(now), new Asker(caller, null, isStopped)).accepted();
  }

  @Override
  public String explain(Throwable failure) {
    return String.valueOf(failures.refusalFor(failure, "a task").getMessage());
  }
}
