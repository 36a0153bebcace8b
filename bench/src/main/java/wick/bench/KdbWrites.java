package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static wick.bench.Role.WICK;
import static wick.bench.Role.WICK_BASE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import wick.bench.Workload.Trial;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.QMessage.Mode;
import wick.server.kdb.wire.Qs;

/// Trials of a feed over kdb+ IPC, on one connection. As in [WriteTrials], each run has a new
/// server, which first takes an untimed feed into another table.
record KdbWrites(Feed feed) {
  private static final String TABLE = "trades";
  private static final String WARM = "warm";
  private static final OutputStream UNREAD = OutputStream.nullOutputStream();

  private static final String PIPELINE =
      "pipeline: {name: Bench, type: realtime, taxonomy: {region: here}, processes: {tp: {port: 0}, rdb: {}}}";

  private static final String COLUMNS =
      """
      table:
        name: %s
        id-col: sym
        time-col: time
        taxonomy: [{region: here}]
        columns:
          - {name: time, data-type: timestamp}
          - {name: sym, data-type: symbol}
          - {name: price, data-type: float}
          - {name: size, data-type: long}
      """;

  /// The same rows into the same table, each batch acknowledged before the next is sent.
  Trial againstLines() {
    return rig -> {
      Feed.Requests warmUp = warmUp(rig);
      Feed.Requests requests = requests(rig);
      Turns turns = new Turns();
      turns.add(WICK, publishing(rig, warmUp, requests, Mode.SYNC));
      turns.add(
          WICK_BASE,
          _ -> {
            try (WickServer server = start(rig)) {
              new Writers(server, feed.shape(), warmUp, 1).awaitReadable();
              Measurement cost = new Writers(server, feed.shape(), requests, 1).awaitReadable();
              saveBars(rig, server, WICK_BASE);
              return cost;
            }
          });
      Map<Role, Rate> rates = rates(turns, rig, requests);
      Answers.requireSame(bars(rig, WICK), bars(rig, WICK_BASE));
      return rates;
    };
  }

  Trial async() {
    return rig -> {
      Feed.Requests requests = requests(rig);
      Turns turns = new Turns();
      turns.add(WICK, publishing(rig, warmUp(rig), requests, Mode.ASYNC));
      return rates(turns, rig, requests);
    };
  }

  /// Each row is sent once the one before has reached the subscriber.
  Trial toSubscriber() {
    return rig -> {
      List<byte[]> rows = messages(requests(rig), Mode.ASYNC);
      List<Long> nanos = new ArrayList<>();
      Turns turns = new Turns();
      turns.add(
          WICK,
          _ -> {
            try (WickServer server = start(rig);
                Ipc publisher = server.connectIpc();
                Ipc subscriber = server.connectIpc()) {
              subscriber.call(".u.sub[`;`]", UNREAD);
              List<Long> _ = relay(messages(warmUp(rig), Mode.ASYNC), publisher, subscriber);
              long began = System.nanoTime();
              nanos.addAll(relay(rows, publisher, subscriber));
              return Measurement.since(began, server.process());
            }
          });
      Measurement cost = requireNonNull(turns.take(rig.runs()).get(WICK));
      return Map.of(WICK, Latency.of(nanos, Rate.of(rows.size(), cost)));
    };
  }

  private static List<Long> relay(List<byte[]> rows, Ipc publisher, Ipc subscriber)
      throws IOException {
    List<Long> nanos = new ArrayList<>();
    for (byte[] row : rows) {
      long began = System.nanoTime();
      publisher.send(row);
      subscriber.receive(UNREAD);
      nanos.add(System.nanoTime() - began);
    }
    return nanos;
  }

  private static Turns.Turn publishing(
      Rig rig, Feed.Requests warmUp, Feed.Requests requests, Mode mode) {
    List<byte[]> untimed = messages(warmUp, mode);
    List<byte[]> timed = messages(requests, mode);
    return _ -> {
      try (WickServer server = start(rig);
          Ipc ipc = server.connectIpc()) {
        publish(ipc, untimed, mode);
        requireCount(server, warmUp);
        long began = System.nanoTime();
        publish(ipc, timed, mode);
        requireCount(server, requests);
        Measurement cost = Measurement.since(began, server.process());
        saveBars(rig, server, WICK);
        return cost;
      }
    };
  }

  private static void publish(Ipc ipc, List<byte[]> messages, Mode mode) throws IOException {
    for (byte[] message : messages) {
      ipc.send(message);
      if (mode == Mode.SYNC) {
        ipc.receive(UNREAD);
      }
    }
    ipc.call("", UNREAD);
  }

  private static void requireCount(Server server, Feed.Requests sent) throws IOException {
    long count = server.count(sent.tables().getFirst());
    if (count != sent.rows()) {
      throw new WickException(
          Text.format("the server has %,d rows of %,d", count, sent.rows()), "see its log");
    }
  }

  private static List<byte[]> messages(Feed.Requests requests, Mode mode) {
    Q upd = Qs.symbol("upd");
    Q table = Qs.symbol(requests.tables().getFirst());
    return requests.bodies().stream()
        .map(body -> Ipc.message(mode, Qs.list(upd, table, data(body))))
        .toList();
  }

  /// Lines such as `t,sym=A price=1.5,size=2i 3` as columns, or one of them as a row.
  private static Q data(byte[] body) {
    Pattern between = Pattern.compile("i? |[,=]");
    List<String[]> lines = new String(body, UTF_8).lines().map(between::split).toList();
    long[] times =
        lines.stream()
            .mapToLong(line -> Long.parseLong(line[7]) * Times.MICRO - QKind.EPOCH_NANOS)
            .toArray();
    double[] prices = lines.stream().mapToDouble(line -> Double.parseDouble(line[4])).toArray();
    long[] sizes = lines.stream().mapToLong(line -> Long.parseLong(line[6])).toArray();
    return new Q.Mixed(
        Stream.of(
                new Q.Vector(QKind.TIMESTAMP, new LongColumn(times), lines.size()),
                Qs.symbols(lines.stream().map(line -> line[2]).toList()),
                new Q.Vector(QKind.FLOAT, new DoubleColumn(prices), lines.size()),
                new Q.Vector(QKind.LONG, new LongColumn(sizes), lines.size()))
            .<Q>map(
                column -> lines.size() > 1 ? column : new Q.Atom(column.kind(), column.values()))
            .toList());
  }

  private static WickServer start(Rig rig) throws IOException {
    Path store = rig.result("store");
    FileUtils.deleteDirectory(store.toFile());
    return WickServer.configured(
        store,
        rig.result("config"),
        Map.of(
            "pipelines/bench.yaml", PIPELINE,
            "tables/trades.yaml", COLUMNS.formatted(TABLE),
            "tables/warm.yaml", COLUMNS.formatted(WARM)));
  }

  private Feed.Requests requests(Rig rig) {
    return feed.requests(TABLE, rig.data().scale());
  }

  private Feed.Requests warmUp(Rig rig) {
    return feed.warmUp().requests(WARM, rig.data().scale());
  }

  private static Map<Role, Rate> rates(Turns turns, Rig rig, Feed.Requests requests)
      throws IOException {
    Map<Role, Rate> rates = new EnumMap<>(Role.class);
    turns.take(rig.runs()).forEach((role, cost) -> rates.put(role, Rate.of(requests.rows(), cost)));
    return rates;
  }

  private static void saveBars(Rig rig, Server server, Role role) throws IOException {
    server.save(server.wording(Job.Bars.HOUR, TABLE, Layout.TRADES), bars(rig, role));
  }

  private static Path bars(Rig rig, Role role) {
    return rig.result(role.fileName("csv"));
  }
}
