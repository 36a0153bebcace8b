package wick.server.http;

import org.jspecify.annotations.Nullable;

/// Is told of each request as it ends.
@FunctionalInterface
public interface Observer {
  /// The `route` is null where none matched.
  void served(@Nullable Route route, int status, long nanos);
}
