package wick.server.api;

import static wick.options.QueryOptions.BARS;
import static wick.options.QueryOptions.SELECTING;
import static wick.options.QueryOptions.SHAPING;

import java.util.List;
import wick.data.UsageException;
import wick.live.Live;
import wick.options.Parameters;
import wick.options.QueryOptions;
import wick.query.Query;
import wick.server.gateway.Asker;
import wick.server.gateway.Followers;
import wick.server.gateway.Following;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Route;
import wick.sort.Order;
import wick.store.TableName;
import wick.write.Format;

/// `GET /api/live`: ticks or bars as server-sent events.
public final class LiveRoute {
  private final Live live;
  private final Followers followers;

  public LiveRoute(Live live, Followers followers) {
    this.live = live;
    this.followers = followers;
  }

  public List<Route> routes() {
    return List.of(new Route("GET", "/api/live", Access.TOKEN, this::follow));
  }

  private void follow(Call call) {
    TableName table = QueryCalls.table(call);
    boolean ofBars = call.parameters().containsKey("every");
    Parameters given =
        QueryCalls.parameters(
            call,
            List.of("table", "closed-only"),
            SELECTING,
            SHAPING,
            ofBars ? BARS : List.of("last", "every"));
    Query query = QueryOptions.query(given, QueryOptions.bars(given));
    Following following =
        new Following(
            table,
            given.isGiven("order") ? query : query.in(Order.TIME),
            given.isOn("closed-only"));
    Format format = given.value("format", Format::named, Format.JSONL);
    if (format != Format.JSONL && format != Format.CSV) {
      throw new UsageException("live rows come as lines of text", "use the format jsonl or csv");
    }
    Asker asker = QueryCalls.asker(call, given);
    EventStream events =
        new EventStream(call, table, () -> live.definition(table) != null, format, query.zone());
    try {
      followers.follow(following, asker, events);
      events.done();
    } catch (RuntimeException e) {
      if (!events.hasBegun() || call.hasLeft()) {
        throw e;
      }
      events.fail(call.refusalFor(e));
    }
  }
}
