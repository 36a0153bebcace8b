package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A client that invents ticks, and sends each request until some server acknowledges it.
///
/// Some ticks are tied, some are days late, some come as two lines, and some bring a new column. No
/// two feeders share a time, so the order of every table is known whichever comes first.
final class Feeder {
  static final int COUNT = 4;
  static final List<String> TABLES = List.of("trades", "fills");

  private static final Instant OPEN = Instant.parse("2024-03-02T09:00:00Z");
  private static final List<String> SYMBOLS = List.of("ACME", "BOLT", "CORK", "DUNE", "ECHO");
  private static final int MOST_BATCH = 200;
  private static final Duration PAUSE = Duration.ofMillis(15);

  /// @param extra the name of a further field, whose value is the id, or else empty
  record Tick(
      String table,
      Instant time,
      String sym,
      long id,
      int price,
      int size,
      String extra,
      boolean isSplit) {
    List<String> lines() {
      String most =
          "id="
              + id
              + "i,price="
              + price
              + ".25"
              + (extra.isEmpty() ? "" : "," + extra + "=" + id + "i");
      String rest = "size=" + size + "i";
      return (isSplit ? Stream.of(most, rest) : Stream.of(most + "," + rest))
          .map(fields -> table + ",sym=" + sym + " " + fields + " " + time.toEpochMilli())
          .toList();
    }
  }

  /// What the feeders share with their test.
  static final class Exchange {
    final Queue<Tick> acknowledged = new ConcurrentLinkedQueue<>();
    final AtomicLong replies = new AtomicLong();

    /// Null while no server is up.
    volatile @Nullable String url;

    volatile String newestColumn = "extra0";
    volatile boolean isClosing;
  }

  private final int number;
  private final SplittableRandom random;
  private final Exchange exchange;
  private @Nullable Tick previous;
  private long made;

  /// @param number below [#COUNT]; the even ones send batches, and the odd ones single lines
  Feeder(int number, SplittableRandom random, Exchange exchange) {
    this.number = number;
    this.random = random;
    this.exchange = exchange;
  }

  /// Ends only between ticks, so that all it has sent is then acknowledged.
  void run() throws InterruptedException {
    boolean batches = number % 2 == 0;
    try (HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      while (!exchange.isClosing) {
        List<Tick> ticks =
            Stream.generate(this::next).limit(batches ? random.nextInt(2, MOST_BATCH) : 1).toList();
        List<String> lines = ticks.stream().flatMap(tick -> tick.lines().stream()).toList();
        for (String body : batches ? List.of(String.join("\n", lines)) : lines) {
          // Now and then as if the reply had been lost, which few kills would bring about.
          for (int times = random.nextInt(20) == 0 ? 2 : 1; times > 0; times--) {
            while (!isAcknowledged(http, body)) {
              Thread.sleep(PAUSE);
            }
          }
        }
        exchange.acknowledged.addAll(ticks);
        exchange.replies.incrementAndGet();
        Thread.sleep(batches ? PAUSE : Duration.ZERO);
      }
    }
  }

  private Tick next() {
    long id = made++ * COUNT + number;
    int price = random.nextInt(10, 100);
    int size = random.nextInt(1, 1_000);
    String extra = random.nextInt(50) == 0 ? exchange.newestColumn : "";
    // Half a line could belong to either of two tied ticks, so those are never split.
    if (previous != null && !previous.isSplit() && random.nextInt(8) == 0) {
      return new Tick(
          previous.table(), previous.time(), previous.sym(), id, price, size, extra, false);
    }
    int daysLate = random.nextInt(200) == 0 ? random.nextInt(1, 4) : 0;
    Instant time = OPEN.plusMillis(id).minus(Duration.ofDays(daysLate));
    previous =
        new Tick(any(TABLES), time, any(SYMBOLS), id, price, size, extra, random.nextInt(8) == 0);
    return previous;
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean isAcknowledged(HttpClient http, String body) throws InterruptedException {
    String url = exchange.url;
    if (url == null) {
      return false;
    }
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/api/v2/write?bucket=default&precision=ms"))
            .header("Authorization", "Token " + Served.TOKEN)
            .POST(BodyPublishers.ofString(body))
            .build();
    try {
      HttpResponse<String> reply = http.send(request, BodyHandlers.ofString());
      assertThat(reply.statusCode()).as(reply.body()).isIn(204, 503);
      return reply.statusCode() == 204;
    } catch (IOException _) {
      return false;
    }
  }
}
