package wick.server.kdb;

import java.util.concurrent.atomic.LongAdder;
import wick.server.http.Failures;
import wick.server.pipeline.Publications;

/// What all connections share.
///
/// @param messages for large messages that are being read
/// @param replies for results that are being gathered or sent
record Commons(
    Services services,
    Publications publications,
    Failures failures,
    RejectsFile rejects,
    Room messages,
    Room replies) {
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  Commons(Services services, LongAdder rejected) {
    this(
        services,
        new Publications(services.clock(), services.live(), services.pipelines()),
        new Failures(services.store()),
        new RejectsFile(services.store(), services.clock(), rejected),
        // Values and the journal's record take a few times the room of a message.
        new Room(HEAP_BYTES / 32),
        new Room(Math.min(HEAP_BYTES / 4, 1 << 30)));
  }

  /// What a client may be told of a failure, on one line. The server's own faults are logged.
  String explain(Throwable failure) {
    return String.valueOf(failures.refusalFor(failure, "a call over kdb+ IPC").getMessage())
        .replace("\nTo fix", " To fix");
  }
}
