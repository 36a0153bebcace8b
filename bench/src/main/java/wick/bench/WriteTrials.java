package wick.bench;

import static java.util.Objects.requireNonNull;
import static wick.bench.Role.DISK;
import static wick.bench.Role.QUESTDB;
import static wick.bench.Role.WICK;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;
import wick.bench.Feed.Requests;
import wick.bench.QuestDbServer.Commits;
import wick.bench.Workload.Trial;
import wick.data.Text;
import wick.data.WickException;

/// Trials of a server that takes a feed. Each run has a new server to itself, which first takes an
/// untimed feed into another table.
record WriteTrials(Feed feed, int connections) {
  private static final String TABLE = "trades";

  /// Between queries, so that they do not crowd out the writes.
  private static final Duration PAUSE = Duration.ofMillis(10);

  /// Against QuestDB, which does not sync.
  Trial race() {
    return rig -> race(rig, Commits.UNSYNCED);
  }

  /// Against QuestDB when it syncs too, and against the disk.
  Trial syncedRace() {
    return rig -> {
      Map<Role, Rate> rates = race(rig, Commits.SYNCED);
      int syncs = (int) Math.ceil(10_000 * rig.data().scale());
      double perSecond = Rate.of(syncs, Disk.sync(rig.result("syncs"), syncs)).rowsPerSecond();
      System.err.println(Text.format("  the disk makes %,.0f syncs a second", perSecond));
      // At best, one sync serves a request of every connection.
      rates.put(DISK, new Rate(perSecond * connections * feed.lines(), Double.NaN));
      return rates;
    };
  }

  /// Asks for one symbol's 1-second bars of the latest minute that has been written.
  Trial askingLatest() {
    return rig ->
        asking(
            rig,
            WickServer::new,
            (server, writers) ->
                server.wording(Job.Bars.SECOND, TABLE, Layout.TRADES)
                    + "&sym="
                    + Trades.ticker(0)
                    + "&from="
                    + Feed.timeOf(writers.acknowledgedRows()).minusSeconds(60));
  }

  /// Asks for the daily bars of another table, which is loaded from `input`.
  Trial askingDaily(Dataset input) {
    return rig ->
        asking(
            rig,
            store -> {
              WickCommand.load(rig.data().get(input), store).run();
              return new WickServer(store);
            },
            (server, _) -> server.wording(Job.Bars.DAY, WickCommand.TABLE, input.layout()));
  }

  /// From the start of a new process, after a kill amid the writes, until it has answered a query.
  Trial restart() {
    return rig -> {
      Requests requests = requests(rig);
      Turns turns = new Turns();
      turns.add(
          WICK,
          // The work depends on how long ago the last flush was, so each run is cut elsewhere.
          run ->
              restart(rig, requests, requests.rows() * (rig.runs() + run) / (2L * rig.runs() + 1)));
      return turns.take(rig.runs());
    };
  }

  private Map<Role, Rate> race(Rig rig, Commits commits) throws IOException {
    Requests requests = requests(rig);
    Turns turns = new Turns();
    turns.add(WICK, _ -> write(rig, WICK, WickServer::new, requests));
    if (rig.hasPeers()) {
      turns.add(
          QUESTDB, _ -> write(rig, QUESTDB, root -> new QuestDbServer(root, commits), requests));
    }
    Map<Role, Rate> rates = new EnumMap<>(Role.class);
    turns.take(rig.runs()).forEach((role, cost) -> rates.put(role, Rate.of(requests.rows(), cost)));
    if (rig.hasPeers()) {
      for (String table : requests.tables()) {
        Answers.requireSame(bars(rig, WICK, table), bars(rig, QUESTDB, table));
      }
    }
    return rates;
  }

  private Measurement write(Rig rig, Role role, IOFunction<Path, Server> start, Requests requests)
      throws IOException {
    try (Server server = start.apply(emptyStore(rig))) {
      Measurement cost = warmAndWrite(rig, server, requests).awaitReadable();
      for (String table : requests.tables()) {
        server.save(server.wording(Job.Bars.HOUR, table, Layout.TRADES), bars(rig, role, table));
      }
      return cost;
    }
  }

  private Map<Role, Latency> asking(
      Rig rig, IOFunction<Path, Server> start, BiFunction<Server, Writers, String> query)
      throws IOException {
    Requests requests = requests(rig);
    List<Long> nanos = new ArrayList<>();
    Turns turns = new Turns();
    turns.add(
        WICK,
        _ -> {
          try (Server server = start.apply(emptyStore(rig))) {
            Writers writers = warmAndWrite(rig, server, requests);
            writers.awaitAcknowledged(1);
            // The first loads the code of queries, as it does only once in a server's life.
            server.time(query.apply(server, writers));
            do {
              LockSupport.parkNanos(PAUSE.toNanos());
              nanos.add(server.time(query.apply(server, writers)));
            } while (!writers.areDone());
            return writers.awaitReadable();
          }
        });
    Measurement writing = requireNonNull(turns.take(rig.runs()).get(WICK));
    return Map.of(WICK, Latency.of(nanos, Rate.of(requests.rows(), writing)));
  }

  private Measurement restart(Rig rig, Requests requests, long rowsBeforeKill) throws IOException {
    Path store = emptyStore(rig);
    Writers writers;
    try (Server server = new WickServer(store)) {
      writers = warmAndWrite(rig, server, requests);
      writers.awaitAcknowledged(rowsBeforeKill);
      writers.killServer();
    }
    long began = System.nanoTime();
    try (Server server = new WickServer(store)) {
      long count = server.count(TABLE);
      if (count < writers.acknowledgedRows()) {
        throw new WickException(
            Text.format(
                "%,d rows were acknowledged, but %,d are left", writers.acknowledgedRows(), count),
            "look at " + store);
      }
      return Measurement.since(began, server.process());
    }
  }

  private Writers warmAndWrite(Rig rig, Server server, Requests requests) throws IOException {
    Requests warmUp = feed.warmUp().requests("warm", rig.data().scale());
    new Writers(server, feed.shape(), warmUp, connections).awaitReadable();
    return new Writers(server, feed.shape(), requests, connections);
  }

  private Requests requests(Rig rig) {
    return feed.requests(TABLE, rig.data().scale());
  }

  private static Path bars(Rig rig, Role role, String table) {
    return rig.result(role.fileName(table + ".csv"));
  }

  /// Deleting the last run's files also spares this run the writing of their dirty pages.
  private static Path emptyStore(Rig rig) throws IOException {
    Path store = rig.result("store");
    FileUtils.deleteDirectory(store.toFile());
    return store;
  }
}
