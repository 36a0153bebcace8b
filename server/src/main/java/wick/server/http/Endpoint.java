package wick.server.http;

import java.io.IOException;

/// Answers one request. Returning with no reply sends 204.
@FunctionalInterface
public interface Endpoint {
  void serve(Call call) throws IOException;
}
