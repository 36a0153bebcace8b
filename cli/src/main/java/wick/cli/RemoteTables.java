package wick.cli;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.Table;
import wick.change.Outcome;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.data.Zone;
import wick.manage.Change;
import wick.manage.Description;
import wick.options.QueryOptions;
import wick.store.AsOf;
import wick.store.TableName;

/// `wick table --url`. Flags are read here first, so that a mistake is told in their own words.
record RemoteTables(Client client, Arguments arguments, Terminal terminal) implements Tables {
  @Override
  public void list() {
    relay(Request.get("/api/tables"));
  }

  @Override
  public void history(TableName table) {
    relay(ask("history", table));
  }

  @Override
  public void show(TableName table) {
    AsOf _ = QueryOptions.asOf(arguments, Zone.UTC);
    JsonNode reply = client.json(ask("show", table).with(arguments, List.of("as-of", "all")));
    TableReports.show(Reply.convert(reply, Description.class), null, terminal);
  }

  @Override
  public Map<TableName, List<String>> verify(@Nullable TableName table) {
    Map<TableName, List<String>> faults = new LinkedHashMap<>();
    for (JsonNode verdict : client.json(ask("verify", table))) {
      faults.put(
          TableName.parse(verdict.path("table").asString()),
          List.of(Reply.convert(verdict.path("faults"), String[].class)));
    }
    return faults;
  }

  @Override
  public Outcome make(Change change, TableName table, List<String> operands) {
    Function<Table, Outcome> _ = change.read(arguments, operands);
    Request request =
        Request.post("/api/tables/" + change)
            .with("table", table.toString())
            .with(arguments, change.parameters());
    if (!operands.isEmpty()) {
      request = request.with(requireNonNull(change.operand()), String.join(",", operands));
    }
    return Reply.convert(client.json(request), Outcome.class);
  }

  private static Request ask(String report, @Nullable TableName table) {
    return Request.get("/api/tables/" + report)
        .with("table", table == null ? null : table.toString());
  }

  private void relay(Request request) {
    Destination destination = Destination.of(arguments, Zone.UTC, terminal);
    try (Reply reply = client.send(request.with("format", destination.formatName()))) {
      destination.copy(reply, terminal);
    }
  }
}
