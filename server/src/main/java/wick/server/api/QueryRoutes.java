package wick.server.api;

import static wick.options.QueryOptions.BARS;
import static wick.options.QueryOptions.SELECTING;
import static wick.options.QueryOptions.SHAPING;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.core.type.TypeReference;
import wick.data.Text;
import wick.data.UsageException;
import wick.options.Parameters;
import wick.options.QueryOptions;
import wick.query.BarRequest;
import wick.query.Query;
import wick.server.gateway.Asker;
import wick.server.gateway.Gateway;
import wick.server.gateway.Served;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Json;
import wick.server.http.Route;
import wick.store.AsOf;
import wick.store.TableName;
import wick.write.Format;

/// The routes that stream the answer to one query.
public final class QueryRoutes {
  /// Each note is percent-encoded, and commas part them.
  public static final String NOTES_HEADER = "Wick-Notes";

  /// Proxies refuse headers of more than a few kilobytes.
  private static final int MOST_NOTE_BYTES = 2_000;

  private static final List<String> TABLE = List.of("table", "as-of", "explain");
  private static final TypeReference<Map<String, Object>> KEYS = new TypeReference<>() {};

  private final Gateway gateway;

  public QueryRoutes(Gateway gateway) {
    this.gateway = gateway;
  }

  public List<Route> routes() {
    return List.of(
        new Route("GET", "/api/bars", Access.TOKEN, this::bars),
        new Route("GET", "/api/ticks", Access.TOKEN, this::ticks),
        new Route("POST", "/api/getTicks", Access.TOKEN, call -> ask(call, gateway::getTicks)),
        new Route("POST", "/api/getStats", Access.TOKEN, call -> ask(call, gateway::getStats)));
  }

  private void bars(Call call) {
    TableName table = QueryCalls.table(call);
    Parameters given = QueryCalls.parameters(call, TABLE, SELECTING, SHAPING, BARS);
    BarRequest bars = QueryOptions.bars(given);
    if (bars == null) {
      throw new UsageException("bars need every, their length", "add a parameter such as every=1m");
    }
    query(call, table, given, QueryOptions.query(given, bars));
  }

  private void ticks(Call call) {
    TableName table = QueryCalls.table(call);
    Parameters given = QueryCalls.parameters(call, TABLE, SELECTING, SHAPING, List.of("last"));
    query(call, table, given, QueryOptions.query(given, null));
  }

  private void query(Call call, TableName table, Parameters given, Query query) {
    AsOf asOf = QueryOptions.asOf(given, query.zone());
    send(call, given, asker -> gateway.query(table, query, asOf, asker));
  }

  private static void ask(Call call, BiFunction<Map<String, Object>, Asker, Served> api)
      throws IOException {
    Map<String, Object> keys = Json.MAPPER.convertValue(call.json(), KEYS);
    send(call, QueryCalls.parameters(call), asker -> api.apply(keys, asker));
  }

  private static void send(Call call, Parameters given, Function<Asker, Served> query) {
    Format format = QueryCalls.format(call, given);
    try (Served served = query.apply(QueryCalls.asker(call, given))) {
      if (!served.notes().isEmpty()) {
        call.setHeader(NOTES_HEADER, encoded(served.notes()));
      }
      if (given.isOn("explain")) {
        call.reply(200, Map.of("explanation", served.explain()));
        return;
      }
      served.writeTo(new Unflushed(QueryCalls.stream(call, format)), format);
    }
  }

  private static String encoded(List<String> notes) {
    StringJoiner header = new StringJoiner(",");
    for (int index = 0; index < notes.size(); index++) {
      String note = Text.percentEncoded(notes.get(index));
      if (header.length() + note.length() > MOST_NOTE_BYTES) {
        header.add(
            Text.percentEncoded(Text.count(notes.size() - index, "more note") + " left out."));
        break;
      }
      header.add(note);
    }
    return header.toString();
  }

  /// Leaves the last bytes to go with the end of the reply, so that a small one is a single packet.
  private static final class Unflushed extends FilterOutputStream {
    Unflushed(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void flush() {}
  }
}
