package wick.server.api;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;
import wick.Table;
import wick.Wick;
import wick.change.Outcome;
import wick.data.Rows;
import wick.data.Zone;
import wick.manage.Change;
import wick.manage.Description;
import wick.manage.Listings;
import wick.options.NamedValues;
import wick.options.Parameters;
import wick.options.QueryOptions;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Endpoint;
import wick.server.http.Json;
import wick.server.http.Route;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.write.Format;
import wick.write.Output;

/// What `wick table` does, over HTTP.
public final class TableRoutes {
  private static final String PATH = "/api/tables";

  private final Wick wick;

  /// What a check found wrong with a table.
  record Verdict(String table, List<String> faults) {}

  public TableRoutes(Wick wick) {
    this.wick = wick;
  }

  public List<Route> routes() {
    List<Route> routes =
        new ArrayList<>(
            List.of(
                route("GET", PATH, this::list),
                route("GET", PATH + "/show", this::show),
                route("GET", PATH + "/history", this::history),
                route("GET", PATH + "/verify", this::verify)));
    for (Change change : Change.values()) {
      routes.add(route("POST", PATH + "/" + change, call -> make(change, call)));
    }
    return routes;
  }

  private static Route route(String method, String path, Endpoint endpoint) {
    return new Route(method, path, Access.TOKEN, endpoint);
  }

  private void list(Call call) {
    Parameters given = NamedValues.of(call.parameters(), List.of("format"));
    send(Listings.ofTables(readable(call)), given, call);
  }

  private void show(Call call) {
    Table table = wick.table(QueryCalls.table(call));
    Parameters given = NamedValues.of(call.parameters(), List.of("table", "as-of", "all"));
    AsOf asOf = QueryOptions.asOf(given, Zone.UTC);
    call.caller().requireMayRead(table.name().bucket(), asOf);
    call.reply(200, Description.of(table.describe(asOf), given.isOn("all")));
  }

  private void history(Call call) {
    Table table = wick.table(QueryCalls.table(call));
    Parameters given = NamedValues.of(call.parameters(), List.of("table", "format"));
    call.caller().requireMayLookBack(table.name().bucket());
    send(Listings.ofVersions(table.history()), given, call);
  }

  private void verify(Call call) {
    Parameters given = NamedValues.of(call.parameters(), List.of("table"));
    List<Table> tables =
        given.isGiven("table")
            ? List.of(wick.table(QueryCalls.table(call)))
            : readable(call).stream().map(table -> wick.table(table.name())).toList();
    call.reply(
        200,
        tables.stream()
            .map(table -> new Verdict(table.name().toString(), withoutPaths(table.verify(), wick)))
            .toList());
  }

  private void make(Change change, Call call) {
    Table table = wick.table(QueryCalls.tableToWrite(call));
    if (change == Change.RESTORE) {
      call.caller().requireMayLookBack(table.name().bucket());
    }
    String operand = change.operand();
    List<String> known = new ArrayList<>(change.parameters());
    known.addAll(operand == null ? List.of("table") : List.of("table", operand));
    Parameters given = NamedValues.of(call.parameters(), known);
    Outcome outcome =
        change.read(given, operand == null ? List.of() : given.all(operand)).apply(table);
    call.reply(200, json(outcome, wick));
  }

  static ObjectNode json(Outcome outcome, Wick wick) {
    ObjectNode json = Json.MAPPER.valueToTree(outcome);
    return json.putPOJO("notes", withoutPaths(outcome.notes(), wick));
  }

  private static List<String> withoutPaths(List<String> sentences, Wick wick) {
    String store = wick.store().folder().toString();
    return sentences.stream().map(sentence -> sentence.replace(store, "<store>")).toList();
  }

  private List<Snapshot> readable(Call call) {
    return wick.tables(call.caller()::mayRead);
  }

  private static void send(Rows rows, Parameters given, Call call) {
    Format format = QueryCalls.format(call, given);
    new Output(format, Zone.UTC, 1).write(rows, QueryCalls.stream(call, format), _ -> {});
  }
}
