package wick.server.influx;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import wick.Wick;
import wick.data.WickException;
import wick.live.Live;
import wick.server.auth.Accounts;
import wick.server.gateway.Scripts;
import wick.server.http.Route;
import wick.server.http.SetupGuard;
import wick.server.task.Tasks;

/// All of the API.
public final class InfluxRoutes {
  private InfluxRoutes() {}

  /// The `chores` remove the rows that a new retention period no longer keeps, which may take long.
  public static List<Route> of(
      Wick wick,
      Live live,
      Accounts accounts,
      Scripts scripts,
      Tasks tasks,
      SetupGuard guard,
      Executor chores) {
    Runnable enforceRetention = () -> chores.execute(() -> enforceRetention(live));
    Lookup lookup = new Lookup(accounts);
    return Stream.of(
            new StatusRoutes(live, wick.store().clock()).routes(),
            new SetupRoutes(accounts, guard, enforceRetention).routes(),
            new OrganisationRoutes(accounts, lookup).routes(),
            new BucketRoutes(accounts, lookup, enforceRetention).routes(),
            new TokenRoutes(accounts, lookup).routes(),
            new WriteRoutes(live, lookup).routes(),
            new DeleteRoute(wick, lookup).routes(),
            new TaskRoutes(tasks, lookup).routes(),
            new FluxRoute(scripts, lookup, wick.store().clock()).routes())
        .flatMap(List::stream)
        .toList();
  }

  private static void enforceRetention(Live live) {
    try {
      live.enforceRetention();
    } catch (WickException e) {
      System.getLogger("wick").log(System.Logger.Level.WARNING, e.getMessage());
    }
  }
}
