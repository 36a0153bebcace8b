package wick.server.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import wick.Wick;
import wick.data.Text;
import wick.live.Live;
import wick.options.NamedValues;
import wick.options.Parameters;
import wick.options.ReadOptions;
import wick.server.auth.Caller;
import wick.server.auth.Denial;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.server.pipeline.Declarations;
import wick.server.pipeline.Pipeline;
import wick.server.pipeline.PipelineTable;
import wick.server.pipeline.Pipelines;
import wick.server.pipeline.Publications;
import wick.server.pipeline.Rollovers;
import wick.store.TableName;

/// Publishing, and the list and rollovers of pipelines.
public final class PipelineRoutes {
  /// A request is stored whole or not at all, so all its rows are in memory at once.
  static final int BODY_BYTES = 32 << 20;

  private final Wick wick;
  private final Pipelines pipelines;
  private final Publications publications;
  private final Rollovers rollovers;

  private record Listed(
      String name, Map<String, String> taxonomy, String nextRollover, List<Held> tables) {}

  private record Held(String name, long heldRows) {}

  public PipelineRoutes(Wick wick, Live live, Pipelines pipelines, Rollovers rollovers) {
    this.wick = wick;
    this.pipelines = pipelines;
    this.publications = new Publications(wick.store().clock(), live, pipelines);
    this.rollovers = rollovers;
  }

  public List<Route> routes() {
    return List.of(
        new Route("GET", "/api/publish", Access.TOKEN, this::describe),
        new Route("POST", "/api/publish", Access.TOKEN, this::publish),
        new Route("GET", "/api/pipelines", Access.TOKEN, this::list),
        new Route("POST", "/api/pipelines/{name}/rollover", Access.TOKEN, this::rollOver));
  }

  private void describe(Call call) {
    TableName table = writable(call);
    Parameters given = NamedValues.of(call.parameters(), List.of("table", "stamp-time"));
    call.reply(200, publications.formOf(table, given.isOn("stamp-time")));
  }

  private void publish(Call call) {
    TableName table = writable(call);
    Parameters given =
        NamedValues.of(
            call.parameters(),
            List.of(
                "table",
                "stamp-time",
                "input-columns",
                "input-tz",
                "time-format",
                "time-unit",
                "decimal",
                "encoding"));
    long rows =
        publications.publish(
            table, call.body(BODY_BYTES), ReadOptions.hints(given), given.isOn("stamp-time"));
    call.reply(200, Map.of("rows", rows));
  }

  private static TableName writable(Call call) {
    TableName table = TableName.parse(call.requiredParameter("table"));
    call.requireWrite(table.bucket());
    return table;
  }

  private void list(Call call) {
    List<Listed> listed = new ArrayList<>();
    for (Pipeline pipeline : pipelines.all()) {
      List<Held> tables =
          tablesOf(pipeline)
              .filter(table -> call.caller().mayRead(table.bucket()))
              .map(table -> new Held(table.toString(), Declarations.heldRows(wick.table(table))))
              .toList();
      if (!tables.isEmpty()) {
        String next = rollovers.next(pipeline).toString();
        listed.add(new Listed(pipeline.name(), pipeline.taxonomy(), next, tables));
      }
    }
    call.reply(200, Map.of("pipelines", listed));
  }

  private void rollOver(Call call) {
    Caller caller = call.caller();
    Pipeline pipeline = find(call.path("name"), caller);
    if (!tablesOf(pipeline).allMatch(table -> caller.mayWrite(table.bucket()))) {
      throw new Refusal(Code.FORBIDDEN, "this token may not write to every table of the pipeline");
    }
    boolean today =
        NamedValues.of(call.parameters(), List.of("include-today")).isOn("include-today");
    call.reply(200, Map.of("rows", rollovers.force(pipeline, today)));
  }

  /// A pipeline does not exist for a caller who has no right to any of its tables.
  private Pipeline find(String name, Caller caller) {
    return pipelines.all().stream()
        .filter(pipeline -> pipeline.name().equals(name))
        .filter(pipeline ->
            tablesOf(pipeline)
                .anyMatch(
                    table -> caller.mayRead(table.bucket()) || caller.mayWrite(table.bucket())))
        .findAny()
        .orElseThrow(() ->
            new Denial(
                Denial.Kind.NOT_FOUND,
                "there is no pipeline " + Text.quote(name),
                "list them with wick pipeline; the server reads them from its --config"));
  }

  private Stream<TableName> tablesOf(Pipeline pipeline) {
    return pipelines.tablesOf(pipeline).stream().map(PipelineTable::name);
  }
}
