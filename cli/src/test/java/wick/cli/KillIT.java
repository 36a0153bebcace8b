package wick.cli;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import wick.cli.Feeder.Tick;
import wick.data.Text;

/// A real `wick serve` that is killed again and again under its writers.
///
/// `-Dwick.kills` says how often, and `-Dwick.seed` chooses other moments and ticks.
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class KillIT extends WithStore {
  private static final int KILLS = Integer.getInteger("wick.kills", 4);
  private static final int NEW_COLUMNS = 12;
  private static final int LONGEST_LIFE_MILLIS = 1_500;

  private final SplittableRandom random = new SplittableRandom(Long.getLong("wick.seed", 1));
  private final Feeder.Exchange exchange = new Feeder.Exchange();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> clients = new ArrayList<>();
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endEverything() throws InterruptedException {
    threads.shutdownNow();
    for (Process process : started) {
      process.destroyForcibly().waitFor();
    }
    threads.close();
  }

  @Test
  void everyAcknowledgedTickIsThereExactlyOnceAfterKillsAtAnyMoment() throws Exception {
    configure();
    for (int number = 0; number < Feeder.COUNT; number++) {
      Feeder feeder = new Feeder(number, random.split(), exchange);
      clients.add(
          threads.submit(() -> {
            feeder.run();
            return null;
          }));
    }
    clients.add(threads.submit(this::keepReading));

    long startNanos = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      exchange.newestColumn = "extra" + kill * NEW_COLUMNS / KILLS;
      Process server = start();
      if (kill % 4 == 2) {
        Thread.sleep(Duration.ofNanos((long) (random.nextDouble() * startNanos)));
      } else {
        startNanos = awaitWrites(server);
        Thread.sleep(random.nextInt(LONGEST_LIFE_MILLIS));
      }
      kill(server);
    }
    Process last = start();
    awaitWrites(last);
    exchange.isClosing = true;
    for (Future<?> client : clients) {
      client.get();
    }

    kill(last);
    assertExact();
    Process mending = start();
    awaitReady(mending);
    mending.destroy();
    assertThat(mending.waitFor()).as(log()).isZero();
    assertExact();
    assertThat(log()).doesNotContain("Cannot ", "Exception");
  }

  /// `trades` is flushed and merged all the time, while `fills` stays in the journal until a start.
  private void configure() {
    stored("setup --admin-token", Served.TOKEN).result();
    file(
        "config/pipelines/hasty.yaml",
        """
        pipeline:
          name: Hasty
          type: realtime
          taxonomy: {region: emea}
          processes:
            rdb: {timeout: 0}
            ipdb: {write-freq: 50}
        """);
    file(
        "config/tables/trades.yaml",
        """
        table:
          name: trades
          id-col: sym
          time-col: time
          taxonomy: [{region: emea}]
          columns:
            - {name: time, data-type: timestamp}
            - {name: sym, data-type: symbol}
            - {name: price, data-type: float}
            - {name: size, data-type: long}
        """);
  }

  /// The launcher becomes the JVM, so the process is Wick itself.
  private Process start() throws IOException {
    List<String> command =
        Run.words("../bin/wick serve --port 0 --store", store(), "--config", dir.resolve("config"));
    started.add(
        new ProcessBuilder(command)
            .redirectError(Redirect.appendTo(dir.resolve("log").toFile()))
            .start());
    return started.getLast();
  }

  private void awaitReady(Process server) throws IOException {
    String ready = server.inputReader().readLine();
    assertThat(ready).as(log()).isNotNull();
    exchange.url = ready.replace("Listening on ", "");
  }

  /// Returns the nanoseconds until the server was ready.
  private long awaitWrites(Process server) throws Exception {
    long began = System.nanoTime();
    awaitReady(server);
    long nanos = System.nanoTime() - began;
    // More than could have been on their way from the last server.
    long enough = exchange.replies.get() + 2 * Feeder.COUNT;
    do {
      for (Future<?> client : clients) {
        if (client.isDone()) {
          client.get();
        }
      }
      assertThat(server.isAlive()).as(log()).isTrue();
      Thread.sleep(10);
    } while (exchange.replies.get() < enough);
    return nanos;
  }

  private void kill(Process server) throws IOException, InterruptedException {
    assertThat(server.isAlive()).as(log()).isTrue();
    exchange.url = null;
    server.destroyForcibly().waitFor();
  }

  private String log() throws IOException {
    return Files.readString(dir.resolve("log"));
  }

  /// Reads from outside the server, whether that is writing, dead or starting.
  private @Nullable Void keepReading() throws InterruptedException {
    for (int turn = 0; !exchange.isClosing; turn++) {
      long began = System.nanoTime();
      String table = Feeder.TABLES.get(turn % Feeder.TABLES.size());
      List<Tick> before = acknowledged(table);
      if (!before.isEmpty()) {
        List<String> ids = stored("ticks --columns id --table", table).column("id");
        Set<String> distinct = new HashSet<>(ids);
        assertThat(ids.size()).as("rows of %s, against its ids", table).isEqualTo(distinct.size());
        assertThat(
                before.stream()
                    .filter(tick -> !distinct.contains(Long.toString(tick.id())))
                    .limit(10))
            .as("acknowledged but unseen")
            .isEmpty();
      }
      // Most of the processor is left to the server.
      Thread.sleep(Duration.ofNanos(4 * (System.nanoTime() - began)).plusMillis(200));
    }
    return null;
  }

  private List<Tick> acknowledged(String table) {
    return exchange.acknowledged.stream().filter(tick -> tick.table().equals(table)).toList();
  }

  private void assertExact() {
    for (String table : Feeder.TABLES) {
      List<Tick> ticks =
          acknowledged(table).stream()
              .sorted(comparing(Tick::sym).thenComparing(Tick::time).thenComparingLong(Tick::id))
              .toList();
      List<String> extras =
          ticks.stream().map(Tick::extra).filter(name -> !name.isEmpty()).distinct().toList();
      String columns = "time,sym,id,price,size," + String.join(",", extras);
      assertIterableEquals(
          ticks.stream().map(tick -> row(tick, extras)).toList(),
          withPlainTimes(stored("ticks --table", table, "--columns", columns)),
          table);
      assertIterableEquals(
          bars(ticks),
          withPlainTimes(
              stored(
                  "bars --every 1m --columns time,sym,open,high,low,close,volume,count --table",
                  table)),
          table);
    }
    assertThat(stored("table verify").result()).contains("trades is sound", "fills is sound");
  }

  /// Spells each row's time as [Instant] does.
  private static List<String> withPlainTimes(Run run) {
    return run.rows().stream()
        .map(row -> row.split(",", 2))
        .map(cells -> Instant.parse(cells[0]) + "," + cells[1])
        .toList();
  }

  private static String row(Tick tick, List<String> extras) {
    return tick.time()
        + ","
        + tick.sym()
        + ","
        + tick.id()
        + ","
        + tick.price()
        + ".25,"
        + tick.size()
        + ","
        + extras.stream()
            .map(name -> name.equals(tick.extra()) ? Long.toString(tick.id()) : "")
            .collect(joining(","));
  }

  private static List<String> bars(List<Tick> ticks) {
    Map<String, List<Tick>> minutes =
        ticks.stream()
            .collect(
                groupingBy(
                    tick -> tick.time().truncatedTo(ChronoUnit.MINUTES) + "," + tick.sym(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return minutes.entrySet().stream()
        .map(minute -> minute.getKey() + "," + bar(minute.getValue()))
        .toList();
  }

  private static String bar(List<Tick> ticks) {
    IntSummaryStatistics prices = ticks.stream().mapToInt(Tick::price).summaryStatistics();
    return Text.format(
        "%d.25,%d.25,%d.25,%d.25,%d,%d",
        ticks.getFirst().price(),
        prices.getMax(),
        prices.getMin(),
        ticks.getLast().price(),
        ticks.stream().mapToLong(Tick::size).sum(),
        ticks.size());
  }
}
