package wick.bench;

import java.util.List;
import wick.bench.Feed.Shape;
import wick.bench.Workload.Faster;
import wick.bench.Workload.FasterOrDiskBound;
import wick.bench.Workload.None;
import wick.bench.Workload.Target;
import wick.bench.Workload.Trial;
import wick.data.Text;

/// What is measured of `wick serve`.
final class ServerWorkloads {
  private static final int BATCH_LINES = 5_000;
  private static final Shape FEW = new Shape(10, false);
  private static final Shape MANY = new Shape(5_000, false);
  private static final Feed WIDE = new Feed(new Shape(200, true), 8_000_000, BATCH_LINES);
  private static final WriteTrials FULL_RATE = new WriteTrials(batchesOf(FEW), 4);

  static final List<Workload> ALL =
      List.of(
          batches("few", FEW, 1),
          batches("few", FEW, 4),
          batches("many", MANY, 1),
          batches("many", MANY, 4),
          workload(
              "batches-wide",
              "5,000 lines a request, two measurements with three tags and six fields, 1 connection",
              new WriteTrials(WIDE, 1).race(),
              new None()),
          lines(1, 10_000),
          lines(32, 30_000),
          workload(
              "fx-1d",
              "daily bars over HTTP, FX set",
              WarmTrial.of(Quotes.CSV, Job.Bars.DAY).servedAgainst(Role.DUCKDB),
              new Faster(20)),
          ticks("hour", "an hour", WarmTrial.ofHours(Quotes.CSV)),
          ticks("month", "a month", WarmTrial.ofMonths(Quotes.CSV)),
          workload(
              "flux-1d",
              "daily open, high, low and close as four Flux pipelines, FX set",
              FluxTrials.candles(Job.Bars.DAY, FluxTrials.EVER),
              new Faster(10)),
          workload(
              "flux-1m",
              "the same by the minute, for a month",
              FluxTrials.candles(Job.Bars.MINUTE, FluxTrials.MONTH),
              new Faster(2)),
          flux("map", FluxTrials.MAP),
          flux("reduce", FluxTrials.REDUCE),
          flux("pivot", FluxTrials.PIVOT),
          workload(
              "busy-latest",
              "one symbol's latest minute of bars, during full-rate writes",
              FULL_RATE.askingLatest(),
              new None()),
          workload(
              "busy-fx",
              "daily bars of the FX set, during full-rate writes",
              FULL_RATE.askingDaily(Quotes.CSV),
              new None()),
          workload(
              "restart",
              "restart after a kill at full rate, until every row is counted",
              FULL_RATE.restart(),
              new None()));

  private ServerWorkloads() {}

  private static Feed batchesOf(Shape shape) {
    return new Feed(shape, 20_000_000, BATCH_LINES);
  }

  private static Workload batches(String key, Shape shape, int connections) {
    return workload(
        "batches-" + key + "-" + connections,
        Text.format(
            "%,d lines a request, %,d symbols, %s",
            BATCH_LINES, shape.symbols(), Text.count(connections, "connection")),
        new WriteTrials(batchesOf(shape), connections).race(),
        new Faster(2.5));
  }

  private static Workload lines(int connections, long rows) {
    return workload(
        "lines-" + connections,
        "one line a request, both syncing, " + Text.count(connections, "connection"),
        new WriteTrials(new Feed(FEW, rows, 1), connections).syncedRace(),
        new FasterOrDiskBound(2));
  }

  private static Workload ticks(String key, String span, WarmTrial trial) {
    return workload(
        "fx-" + key,
        span + " of one pair's ticks over HTTP, FX set",
        trial.servedAgainst(Role.QUESTDB),
        new Faster(2));
  }

  private static Workload flux(String function, String pipeline) {
    return workload(
        "flux-" + function,
        "Flux's " + function + " of every tick, FX set",
        FluxTrials.throughput(pipeline),
        new None());
  }

  private static Workload workload(String name, String work, Trial trial, Target target) {
    return new Workload("server-" + name, work, trial, target);
  }
}
