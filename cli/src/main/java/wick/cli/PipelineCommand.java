package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;

/// `wick pipeline`
final class PipelineCommand implements Command {
  @Override
  public String words() {
    return "pipeline";
  }

  @Override
  public String synopsis() {
    return "[--rollover NAME]";
  }

  @Override
  public String summary() {
    return "List a server's pipelines, or end the day of one";
  }

  @Override
  public String example() {
    return "wick pipeline --rollover Reference --include-today";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.REMOTE, Flag.Group.PIPELINE);
  }

  @Override
  public List<Flag> moreFlags() {
    return List.of(Flag.FORMAT);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> _ = arguments.operands(0, 0);
    String name = arguments.text(Flag.ROLLOVER);
    if (name == null && (arguments.has(Flag.INCLUDE_TODAY) || arguments.has(Flag.INSTANCE))) {
      throw arguments.misuse(
          Flag.INCLUDE_TODAY + " and " + Flag.INSTANCE + " need " + Flag.ROLLOVER);
    }
    if (!requireNonNullElse(arguments.text(Flag.INSTANCE), "0").equals("0")) {
      throw new UsageException("a pipeline has only the instance 0", "leave out " + Flag.INSTANCE);
    }
    Client client = ServerFlags.client(arguments, terminal);
    if (name == null) {
      Destination.show(list(client).rows(), arguments, terminal);
      return;
    }
    long rows = rollOver(client, name, arguments.has(Flag.INCLUDE_TODAY));
    if (!arguments.has(Flag.QUIET)) {
      terminal.note("Rolled over " + name + ", showing " + Text.count(rows, "held row") + ".");
    }
  }

  private static long rollOver(Client client, String name, boolean includeToday) {
    Request request =
        Request.post("/api/pipelines/" + Text.percentEncoded(name) + "/rollover")
            .with("include-today", includeToday ? "true" : null)
            .repeatable();
    try (Reply reply = client.send(request)) {
      return reply.json().path("rows").asLong();
    }
  }

  private static Listing list(Client client) {
    Listing listing =
        new Listing(
            new Field("pipeline", Type.TEXT),
            new Field("table", Type.TEXT),
            new Field("held_rows", Type.INTEGER),
            new Field("next_rollover", Type.TIME));
    try (Reply reply = client.send(Request.get("/api/pipelines"))) {
      for (JsonNode pipeline : reply.json().path("pipelines")) {
        long next = Times.of(Instant.parse(pipeline.path("nextRollover").asString()));
        for (JsonNode table : pipeline.path("tables")) {
          listing.add(
              pipeline.path("name").asString(),
              table.path("name").asString(),
              table.path("heldRows").asLong(),
              next);
        }
      }
    }
    return listing;
  }
}
