package wick.server.kdb;

import static java.util.stream.Collectors.joining;

import com.kx.c;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.server.Options;
import wick.server.TestClock;
import wick.server.TestServer;

/// A real server with the pipeline Tape, and KX's Java client.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WithTickerplant {
  static final Instant OPEN = Instant.parse("2024-05-14T09:30:00Z");
  static final LocalDate DAY = LocalDate.of(2024, 5, 14);
  static final String LIVE = "tp: {port: 0}, rdb: {}";

  @TempDir Path dir;
  final TestClock clock = new TestClock();
  final List<String> log = new CopyOnWriteArrayList<>();
  TestServer server;

  private final List<c> clients = new ArrayList<>();
  private final Logger logger = Logger.getLogger("wick");
  private final Handler recorder =
      new Handler() {
        @Override
        public void publish(LogRecord event) {
          log.add(event.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @BeforeEach
  void declareTrades() throws IOException {
    logger.addHandler(recorder);
    logger.setUseParentHandlers(false);
    clock.set(OPEN.plusSeconds(3_600));
    table("trade", "time:timestamp sym:symbol price:float size:int");
  }

  @AfterEach
  void stop() throws IOException {
    for (c client : clients) {
      client.close();
    }
    if (server != null) {
      server.close();
    }
    logger.removeHandler(recorder);
    logger.setUseParentHandlers(true);
  }

  void file(String name, String text) throws IOException {
    Path file = dir.resolve("config").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  /// @param columns each as `name:type`
  void table(String name, String columns) throws IOException {
    file(
        "tables/" + name + ".yaml",
        "table: {name: %s, id-col: sym, %s taxonomy: [{data-source: tape}], columns: [%s]}"
            .formatted(
                name,
                columns.contains("time:") ? "time-col: time," : "",
                columns.replaceAll("(\\w+):(\\w+)", "{name: $1, data-type: $2},")));
  }

  void serve(String processes) throws IOException {
    serve(processes, Options.LOCAL);
  }

  void serve(String processes, Options options) throws IOException {
    file(
        "pipelines/tape.yaml",
        """
        pipeline:
          name: Tape
          type: realtime
          allow-non-timeseries-data: true
          taxonomy: {data-source: tape}
          processes: {%s}
        """
            .formatted(processes));
    server =
        TestServer.start(dir.resolve("store"), options.withConfig(dir.resolve("config")), clock);
  }

  int port() {
    return server.server().kdbPort("Tape", "tp");
  }

  c connect() throws Exception {
    return connect(TestServer.OPERATOR);
  }

  c connect(String token) throws Exception {
    clients.add(new c("127.0.0.1", port(), "feed:" + token));
    return clients.getLast();
  }

  static Object[] list(Object... items) {
    return items;
  }

  static Object[] trade(int second, String symbol, double price) {
    return list(OPEN.plusSeconds(second), symbol, price, 1);
  }

  /// The keys for the whole day of a table, with any others and their values.
  static c.Dict keys(String table, Object... more) {
    Map<Object, Object> all =
        new LinkedHashMap<>(
            Map.of("dataType", table, "startDate", DAY, "endDate", DAY, "idList", ""));
    for (int at = 0; at < more.length; at += 2) {
      all.put(more[at], more[at + 1]);
    }
    return new c.Dict(all.keySet().toArray(new String[0]), all.values().toArray());
  }

  List<String> ticks(String table) throws Exception {
    return rows(connect().k("getTicks", keys(table)));
  }

  static List<String> rows(Object table) {
    Object[] columns = ((c.Flip) table).y;
    return IntStream.range(0, Array.getLength(columns[0]))
        .mapToObj(row ->
            Stream.of(columns).map(column -> text(Array.get(column, row))).collect(joining(" ")))
        .toList();
  }

  /// Its columns, with the Java types that q's have become.
  static String header(Object table) {
    c.Flip flip = (c.Flip) table;
    return IntStream.range(0, flip.x.length)
        .mapToObj(index ->
            flip.x[index] + ":" + flip.y[index].getClass().getComponentType().getSimpleName())
        .collect(joining(" "));
  }

  static String text(Object value) {
    if (value instanceof char[] chars) {
      return new String(chars);
    }
    return c.qn(value) ? "-" : value.toString().replace(DAY + "T", "");
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }

  void awaitLog(String part) throws InterruptedException {
    await(() -> log.stream().anyMatch(line -> line.contains(part)));
  }
}
