package wick.server.api;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Route;

/// Serves the description of every route. A test keeps it true.
public final class OpenApiRoute {
  public List<Route> routes() {
    return List.of(new Route("GET", "/api/openapi.yaml", Access.TOKEN, OpenApiRoute::serve));
  }

  private static void serve(Call call) throws IOException {
    try (InputStream yaml =
        requireNonNull(OpenApiRoute.class.getResourceAsStream("openapi.yaml"))) {
      call.reply(200, "application/yaml", yaml.readAllBytes());
    }
  }
}
