package wick.cli;

import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.Wick;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.data.WickException;
import wick.data.Zone;
import wick.flux.value.FluxTime;
import wick.query.TimeBounds;
import wick.server.auth.Accounts;
import wick.server.task.TaskOption;
import wick.server.task.Tasks;

/// What `wick task` does and prints.
record TaskActions(TaskHome home, Arguments arguments, Terminal terminal) {
  private static final int RUNS_LISTED = 100;

  /// A column, and the member of a document that fills it.
  private record Shown(String name, Type type, String member) {}

  private static final List<Shown> TASK =
      List.of(
          new Shown("id", Type.TEXT, "id"),
          new Shown("name", Type.TEXT, "name"),
          new Shown("status", Type.TEXT, "status"),
          new Shown("every", Type.TEXT, "every"),
          new Shown("cron", Type.TEXT, "cron"),
          new Shown("offset", Type.TEXT, "offset"),
          new Shown("next_run", Type.TIME, "nextScheduled"),
          new Shown("last_run", Type.TEXT, "lastRunStatus"));
  private static final List<Shown> DETAILS =
      List.of(
          new Shown("last_error", Type.TEXT, "lastRunError"),
          new Shown("token", Type.TEXT, "authorizationID"),
          new Shown("description", Type.TEXT, "description"));
  private static final List<Shown> RUN =
      List.of(
          new Shown("id", Type.TEXT, "id"),
          new Shown("status", Type.TEXT, "status"),
          new Shown("scheduled_for", Type.TIME, "scheduledFor"),
          new Shown("started", Type.TIME, "startedAt"),
          new Shown("finished", Type.TIME, "finishedAt"));
  private static final List<Shown> EVENT =
      List.of(
          new Shown("run", Type.TEXT, "runID"),
          new Shown("time", Type.TIME, "time"),
          new Shown("message", Type.TEXT, "message"));

  static void run(TaskCommand command, Arguments arguments, Terminal terminal) {
    int count = command == TaskCommand.LIST ? 0 : 1;
    String operand = String.join("", arguments.operands(count, count));
    if (ServerFlags.nameAServer(arguments)) {
      TaskHome home = new RemoteTasks(ServerFlags.client(arguments, terminal));
      new TaskActions(home, arguments, terminal).run(command, operand);
      return;
    }
    try (Wick wick = StoreFlags.openExisting(arguments);
        Accounts accounts = new Accounts(wick);
        Tasks tasks = new Tasks(wick.store())) {
      new TaskActions(new LocalTasks(tasks, accounts.holder()), arguments, terminal)
          .run(command, operand);
    }
  }

  private void run(TaskCommand command, String operand) {
    switch (command) {
      case CREATE -> create(operand);
      case LIST -> list(TASK, home.list());
      case SHOW -> show(find(operand));
      case PAUSE -> {
        home.setActive(idOf(operand), false);
        say("Paused the task " + operand + ".");
      }
      case RESUME -> {
        home.setActive(idOf(operand), true);
        say("Resumed the task " + operand + ".");
      }
      case RUN -> requestRun(idOf(operand));
      case RUNS -> list(RUN, home.runs(idOf(operand), RUNS_LISTED));
      case LOGS -> list(EVENT, home.log(idOf(operand)));
      case DELETE -> {
        home.delete(idOf(operand));
        say("Deleted the task " + operand + ".");
      }
    }
  }

  private void create(String file) {
    TaskOption option =
        new TaskOption(
            arguments.text(Flag.NAME),
            arguments.text(Flag.EVERY),
            arguments.text(Flag.CRON),
            arguments.text(Flag.OFFSET));
    JsonNode task =
        home.create(FluxCommand.source(file, terminal), option, arguments.text(Flag.DESCRIPTION));
    String next = text(task, "nextScheduled");
    say(
        Text.format(
            "Made the task %s, with id %s. %s.",
            text(task, "name"),
            text(task, "id"),
            next.isEmpty() ? "Its schedule has no time to come" : "Its first run is for " + next));
  }

  private void requestRun(String id) {
    TimeBounds bounds = new TimeBounds(Zone.UTC, Clock.systemUTC());
    JsonNode run =
        home.run(id, arguments.value(Flag.AT, text -> Times.toInstant(bounds.start(text))));
    say(
        Text.format(
            "Queued the run %s, for %s. The store's server does it.",
            text(run, "id"), text(run, "scheduledFor")));
  }

  private void show(JsonNode task) {
    Stream.concat(TASK.stream(), DETAILS.stream())
        .filter(shown -> !text(task, shown.member()).isEmpty())
        .forEach(shown ->
            say(
                Text.format(
                    "%-13s%s", shown.name().replace('_', ' '), text(task, shown.member()))));
    say("");
    text(task, "flux").replace("\t", "    ").lines().forEach(this::say);
  }

  private void list(List<Shown> columns, List<JsonNode> documents) {
    Listing listing =
        new Listing(
            columns.stream()
                .map(shown -> new Field(shown.name(), shown.type()))
                .toArray(Field[]::new));
    for (JsonNode document : documents) {
      listing.add(columns.stream().map(shown -> cell(document, shown)).toArray());
    }
    Destination.show(listing.rows(), arguments, terminal);
  }

  private static @Nullable Object cell(JsonNode document, Shown shown) {
    String text = text(document, shown.member());
    if (text.isEmpty()) {
      return null;
    }
    return shown.type() == Type.TIME ? FluxTime.parse(text).nanos() : text;
  }

  private String idOf(String nameOrId) {
    return text(find(nameOrId), "id");
  }

  /// Names need not be unique, so an id comes first.
  private JsonNode find(String nameOrId) {
    List<JsonNode> tasks = home.list();
    for (String member : List.of("id", "name")) {
      List<JsonNode> found =
          tasks.stream().filter(task -> text(task, member).equals(nameOrId)).toList();
      if (found.size() > 1) {
        throw new WickException(
            found.size() + " tasks are named " + Text.quote(nameOrId),
            "give an id from wick task list");
      } else if (found.size() == 1) {
        return found.getFirst();
      }
    }
    throw new WickException("there is no task " + Text.quote(nameOrId), "see wick task list");
  }

  private void say(String line) {
    terminal.print(Text.printable(line) + "\n");
  }

  private static String text(JsonNode document, String member) {
    return document.path(member).asString("");
  }
}
