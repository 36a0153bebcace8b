package wick.bench;

import java.util.List;
import wick.bench.Feed.Shape;
import wick.bench.Workload.None;
import wick.bench.Workload.Outruns;
import wick.data.Text;

/// What is measured of kdb+ IPC. kdb+ itself is not at hand, so the baseline is Wick over HTTP.
final class KdbWorkloads {
  private static final Shape FEW = new Shape(10, false);

  static final List<Workload> ALL =
      List.of(
          batches("few", FEW),
          batches("many", new Shape(5_000, false)),
          new Workload(
              "kdb-rows",
              "one row an async message, and a barrier",
              new KdbWrites(new Feed(FEW, 1_000_000, 1)).async(),
              new None()),
          new Workload(
              "kdb-latency",
              "from publishing a row until a subscriber has it",
              new KdbWrites(new Feed(FEW, 5_000, 1)).toSubscriber(),
              new None()),
          new Workload(
              "kdb-month",
              "a month of one pair through getTicks, against Arrow over HTTP, FX set",
              new KdbReads(WarmTrial.ofMonths(Quotes.CSV)),
              new Outruns(1)));

  private KdbWorkloads() {}

  private static Workload batches(String key, Shape shape) {
    return new Workload(
        "kdb-batches-" + key,
        Text.format(
            "5,000 rows a sync call, against as many lines a request, %,d symbols",
            shape.symbols()),
        new KdbWrites(new Feed(shape, 10_000_000, 5_000)).againstLines(),
        new Outruns(1.5));
  }
}
