package wick.server.pipeline;

import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import wick.Wick;
import wick.data.Text;
import wick.data.Times;
import wick.live.Live;
import wick.store.Database;

/// Ends each pipeline's day: on schedule, after a stop that missed it, or when asked. Thread-safe.
public final class Rollovers implements AutoCloseable {
  private static final Duration RETRY = Duration.ofSeconds(10);

  /// The clock is looked at, not slept on, since it may be set or the machine suspended.
  private static final long LOOK_MILLIS = 200;

  private static final System.Logger LOG = System.getLogger("wick");

  private final Pipelines pipelines;
  private final Live live;
  private final Clock clock;
  private final Database catalog;
  private final Map<Pipeline, Instant> due = new HashMap<>();
  private final Set<Witness> witnesses = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("wick-rollovers").daemon().factory());

  /// Is told of each rollover once it is done, and must not wait.
  public interface Witness {
    void dayEnded(Pipeline pipeline, LocalDate day);
  }

  /// Does the rollovers that were missed before it returns.
  public Rollovers(Wick wick, Live live, Pipelines pipelines) {
    this.pipelines = pipelines;
    this.live = live;
    this.clock = wick.store().clock();
    this.catalog = wick.store().connect();
    pipelines
        .all()
        .forEach(pipeline -> due.put(pipeline, pipeline.schedule().next(last(pipeline))));
    if (!due.isEmpty()) {
      runDue();
      var _ = timer.scheduleWithFixedDelay(this::runDue, 0, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /// A pipeline that is new has missed nothing.
  private Instant last(Pipeline pipeline) {
    catalog.run("INSERT OR IGNORE INTO rollovers VALUES (?, ?)", pipeline.name(), clock.millis());
    return Instant.ofEpochMilli(
        catalog.number("SELECT time FROM rollovers WHERE pipeline = ?", pipeline.name()));
  }

  /// Telling one twice is the same as once.
  public void tell(Witness witness) {
    witnesses.add(witness);
  }

  public void stopTelling(Witness witness) {
    witnesses.remove(witness);
  }

  public Instant next(Pipeline pipeline) {
    return pipeline.schedule().next(clock.instant());
  }

  /// Shows the held rows now, and returns how many. The schedule goes on as before.
  ///
  /// @param includeToday false leaves those dated today, in UTC, or later
  public long force(Pipeline pipeline, boolean includeToday) {
    long today = Times.of(clock.instant().truncatedTo(ChronoUnit.DAYS));
    return show(pipeline, includeToday ? Long.MAX_VALUE : today);
  }

  private void runDue() {
    Instant now = clock.instant();
    due.replaceAll((pipeline, at) -> at.isAfter(now) ? at : run(pipeline, now));
  }

  /// Returns when to run again. Showing rows twice does no harm, so the record can come last.
  private Instant run(Pipeline pipeline, Instant now) {
    try {
      long _ = show(pipeline, Schedule.closedBy(pipeline.schedule().last(now)));
      catalog.run(
          "UPDATE rollovers SET time = ? WHERE pipeline = ?", now.toEpochMilli(), pipeline.name());
      return pipeline.schedule().next(now);
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(
          Level.ERROR,
          "the rollover of " + pipeline.name() + " failed, and will be tried again",
          e);
      return now.plus(RETRY);
    }
  }

  private long show(Pipeline pipeline, long before) {
    long rows = 0;
    for (PipelineTable table : pipelines.tablesOf(pipeline)) {
      rows += live.definition(table.name()) != null ? live.rollover(table.name(), before) : 0;
    }
    LOG.log(
        Level.INFO, "rolled over " + pipeline.name() + ", showing " + Text.count(rows, "held row"));
    LocalDate day =
        before == Long.MAX_VALUE
            ? LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)
            : Times.toWall(before - 1).toLocalDate();
    witnesses.forEach(witness -> witness.dayEnded(pipeline, day));
    return rows;
  }

  /// Waits for a rollover that has begun.
  @Override
  public void close() {
    timer.close();
    catalog.close();
  }
}
