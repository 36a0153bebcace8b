package wick.server;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import wick.Wick;
import wick.data.Text;
import wick.live.Live;
import wick.server.api.LiveRoute;
import wick.server.api.LoadRoute;
import wick.server.api.OpenApiRoute;
import wick.server.api.PipelineRoutes;
import wick.server.api.QueryRoutes;
import wick.server.api.TableRoutes;
import wick.server.auth.Accounts;
import wick.server.gateway.Followers;
import wick.server.gateway.Gateway;
import wick.server.gateway.Scripts;
import wick.server.gateway.Turns;
import wick.server.http.Failures;
import wick.server.http.Listener;
import wick.server.http.Route;
import wick.server.http.Router;
import wick.server.http.SetupGuard;
import wick.server.influx.InfluxRoutes;
import wick.server.kdb.KdbListener;
import wick.server.kdb.Services;
import wick.server.pipeline.Declarations;
import wick.server.pipeline.Homes;
import wick.server.pipeline.Pipelines;
import wick.server.pipeline.Rollovers;
import wick.server.task.Engine;
import wick.server.task.Scheduler;
import wick.server.task.Tasks;

/// A running server on one store.
public final class Server implements AutoCloseable {
  /// Parsed rows take a few times the room of their text.
  private static final long BODY_BYTES = Runtime.getRuntime().maxMemory() / 16;

  private final Options options;

  /// What [#close] ends, the last opened first.
  private final Deque<Runnable> stops = new ArrayDeque<>();

  private final Listener listener;
  private final KdbListener kdb;
  private final Accounts accounts;
  private final Live live;
  private final SetupGuard setupGuard;

  /// Read only once this server has the store, as their tables' homes are then recorded.
  private volatile Pipelines pipelines = Pipelines.NONE;

  private final List<Route> routes = new ArrayList<>();

  /// Returns once requests are being served. The caller closes `wick`, after the server.
  public static Server start(Wick wick, Options options) {
    return new Server(wick, options);
  }

  private Server(Wick wick, Options options) {
    this.options = options;
    try {
      listener = new Listener(options.address(), options.tls());
      stops.push(listener::close);
      accounts = new Accounts(wick);
      stops.push(accounts::close);
      live =
          wick.live(table ->
              pipelines.care(table).withRetention(accounts.buckets().retentionOf(table.bucket())));
      stops.push(live::close);
      pipelines = Homes.read(wick, options.config());
      kdb = new KdbListener(options.address().getAddress(), options.tls(), pipelines.ports());
      stops.push(kdb::close);
      ExecutorService chores = Executors.newSingleThreadExecutor();
      stops.push(chores::close);
      Declarations.apply(wick, live, pipelines);
      Rollovers rollovers = new Rollovers(wick, live, pipelines);
      stops.push(rollovers::close);
      boolean loopback = options.address().getAddress().isLoopbackAddress();
      setupGuard = new SetupGuard(accounts, () -> loopback && isEmpty(wick));

      Path store = wick.store().folder().root();
      Turns turns = Turns.ofMachine();
      Gateway gateway = new Gateway(wick, pipelines, turns);
      Scripts scripts = new Scripts(wick, live, accounts, turns);
      Followers followers = new Followers(live, gateway, wick.store().clock(), Followers.MOST);
      Tasks tasks = new Tasks(wick.store());
      stops.push(tasks::close);
      Engine engine = new ScriptEngine(scripts, new Failures(store));
      Scheduler scheduler =
          new Scheduler(wick.store(), accounts, engine, Scheduler.Limits.ofMachine());
      stops.push(scheduler::close);
      Metrics metrics = new Metrics(live, scheduler, kdb);

      // One line for each group of routes.
      routes.addAll(metrics.routes());
      routes.addAll(InfluxRoutes.of(wick, live, accounts, scripts, tasks, setupGuard, chores));
      routes.addAll(new QueryRoutes(gateway).routes());
      routes.addAll(new LiveRoute(live, followers).routes());
      routes.addAll(new TableRoutes(wick).routes());
      routes.addAll(new LoadRoute(wick).routes());
      routes.addAll(new PipelineRoutes(wick, live, pipelines, rollovers).routes());
      routes.addAll(new OpenApiRoute().routes());

      listener.serve(new Router(routes, accounts, store, BODY_BYTES, metrics));
      stops.push(listener::close);
      stops.push(live::endSubscriptions);
      kdb.serve(
          new Services(
              accounts,
              live,
              pipelines,
              rollovers,
              gateway,
              followers,
              wick.store().clock(),
              store));
      stops.push(kdb::close);
      stops.push(listener::stopAccepting);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  public int port() {
    return listener.port();
  }

  /// Where it listens, such as `http://127.0.0.1:8086`.
  public URI url() {
    String host = options.address().getHostString();
    return URI.create(
        Text.format(
            "%s://%s:%d",
            options.tls() == null ? "http" : "https",
            host.contains(":") ? "[" + host + "]" : host,
            port()));
  }

  /// Where one of a pipeline's processes takes kdb+ IPC.
  public int kdbPort(String pipeline, String process) {
    return kdb.port(pipeline, process);
  }

  public Accounts accounts() {
    return accounts;
  }

  public Live live() {
    return live;
  }

  /// The one-time code for a set-up over HTTP.
  public String setupCode() {
    return setupGuard.code();
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  private static boolean isEmpty(Wick wick) {
    return wick.tables().stream().allMatch(table -> table.rows() == 0);
  }

  /// Ends subscriptions, finishes the other requests in flight, and then flushes every table.
  @Override
  public synchronized void close() {
    Runnable stop = stops.poll();
    if (stop != null) {
      try {
        stop.run();
      } finally {
        close();
      }
    }
  }
}
