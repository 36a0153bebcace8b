package wick.server.influx;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;
import wick.live.Live;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Json;
import wick.server.http.Route;
import wick.server.http.Router;

/// What probes and clients ask before they have a token.
final class StatusRoutes {
  private final Live live;
  private final Clock clock;
  private final Instant started;

  StatusRoutes(Live live, Clock clock) {
    this.live = live;
    this.clock = clock;
    this.started = clock.instant();
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", "/ping", Access.OPEN, _ -> {}),
        new Route("GET", "/health", Access.OPEN, this::health),
        new Route("GET", "/ready", Access.OPEN, this::ready));
  }

  /// It needs no token, so it names no table or path.
  private void health(Call call) {
    boolean isWell = live.isHealthy();
    ObjectNode health =
        Json.object()
            .put("name", "influxdb")
            .put("message", isWell ? "ready for queries and writes" : "cannot write to its disk")
            .put("status", isWell ? "pass" : "fail")
            .put("version", Router.INFLUXDB_VERSION)
            .put("commit", "wick");
    health.putArray("checks");
    call.reply(isWell ? 200 : 503, health);
  }

  private void ready(Call call) {
    long seconds = Duration.between(started, clock.instant()).toSeconds();
    call.reply(
        200,
        Json.object()
            .put("status", "ready")
            .put("started", started.toString())
            .put("up", seconds + "s"));
  }
}
