package wick.server;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Observer;
import wick.server.http.Route;

/// `/metrics`, for Prometheus. Any token may read it, since it names no bucket and no table.
final class Metrics implements Observer {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter requests =
      Counter.builder()
          .name("wick_http_requests_total")
          .help("Requests that have ended")
          .labelNames("method", "route", "status")
          .withoutExemplars()
          .register(registry);
  private final Histogram latencies =
      Histogram.builder()
          .name("wick_http_request_seconds")
          .help("Time from a request's headers to its reply's last bytes")
          .labelNames("method", "route")
          .classicOnly()
          .classicUpperBounds(.0003, .001, .003, .01, .03, .1, .3, 1, 3, 10, 30)
          .withoutExemplars()
          .register(registry);

  Metrics() {
    Runtime jvm = Runtime.getRuntime();
    gauge("wick_heap_used_bytes", "Heap in use", () -> jvm.totalMemory() - jvm.freeMemory());
    gauge("wick_heap_max_bytes", "The most that the heap may grow to", jvm::maxMemory);
  }

  List<Route> routes() {
    return List.of(new Route("GET", "/metrics", Access.TOKEN, this::scrape));
  }

  /// The labels are the route's own, so no client can add a series.
  @Override
  public void served(@Nullable Route route, int status, long nanos) {
    String method = route == null ? "none" : route.method();
    String path = route == null ? "none" : route.path();
    requests.labelValues(method, path, Integer.toString(status)).inc();
    latencies.labelValues(method, path).observe(nanos / 1e9);
  }

  private void scrape(Call call) throws IOException {
    PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();
    writer.write(call.stream(writer.getContentType()), registry.scrape());
  }

  private void counter(String name, String help, LongSupplier value) {
    CounterWithCallback.builder()
        .name(name)
        .help(help)
        .callback(sample -> sample.call((double) value.getAsLong()))
        .register(registry);
  }

  private void gauge(String name, String help, LongSupplier value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .callback(sample -> sample.call((double) value.getAsLong()))
        .register(registry);
  }
}
