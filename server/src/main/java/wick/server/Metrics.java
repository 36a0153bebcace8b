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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.live.Live;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Observer;
import wick.server.http.Route;
import wick.server.kdb.KdbListener;
import wick.server.task.Run;
import wick.server.task.Scheduler;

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

  Metrics(Live live, Scheduler tasks, KdbListener kdb) {
    counter("wick_rows_written_total", "Rows acknowledged", () -> live.counts().written());
    counter("wick_rows_repeated_total", "Rows that a table had", () -> live.counts().repeats());
    counter("wick_rows_dropped_total", "Rows that did not fit", () -> live.counts().dropped());
    counter("wick_writes_refused_total", "Writes told to retry", () -> live.counts().refused());
    counter("wick_journal_syncs_total", "Syncs of the journal", () -> live.counts().syncs());
    counter("wick_flushes_total", "Flushes to Parquet", () -> live.counts().flushes());
    counter("wick_flush_failures_total", "Failed flushes", () -> live.counts().flushFailures());
    gauge("wick_unflushed_rows", "Rows in the journal alone", () -> live.counts().unflushedRows());
    gauge("wick_journal_bytes", "The journal's size", () -> live.counts().journalBytes());
    gauge("wick_subscribers", "Live subscriptions", () -> live.counts().subscribers());
    gauge("wick_tasks_running", "Runs of tasks under way", tasks::running);
    gauge("wick_task_lag_seconds", "How far behind any task is", () -> tasks.lag().toSeconds());
    CounterWithCallback.builder()
        .name("wick_task_runs_total")
        .help("Runs of tasks that have ended")
        .labelNames("status")
        .callback(sample ->
            Stream.of(Run.Status.SUCCESS, Run.Status.FAILED, Run.Status.CANCELED)
                .forEach(status -> sample.call((double) tasks.ended(status), status.toString())))
        .register(registry);
    gauge("wick_kdb_connections", "Connections of kdb+ IPC", kdb::connections);
    counter("wick_kdb_rejects_total", "Async messages that failed", kdb::rejected);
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
