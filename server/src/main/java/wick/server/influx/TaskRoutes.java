package wick.server.influx;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import wick.data.Text;
import wick.data.Times;
import wick.flux.value.FluxTime;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.server.task.Run;
import wick.server.task.Task;
import wick.server.task.TaskOption;
import wick.server.task.Tasks;

/// Tasks, their runs and their logs. [Tasks] decides who may do what.
record TaskRoutes(Tasks tasks, Lookup lookup) {
  private static final String ONE = TaskDocuments.TASKS + "/{id}";
  private static final String RUN = ONE + "/runs/{run}";
  private static final int USUAL_PAGE = 100;
  private static final int LARGEST_PAGE = 500;

  record Asked(
      @Nullable String org,
      @Nullable String orgID,
      @Nullable String flux,
      @Nullable String status,
      @Nullable String description,
      @Nullable String name,
      @Nullable String every,
      @Nullable String cron,
      @Nullable String offset) {

    Tasks.Edit edit() {
      TaskOption option = new TaskOption(given(name), given(every), given(cron), given(offset));
      return new Tasks.Edit(given(flux), option, description, isActive(given(status)));
    }
  }

  record AskedRun(@Nullable String scheduledFor) {}

  List<Route> routes() {
    return List.of(
        new Route("GET", TaskDocuments.TASKS, Access.TOKEN, this::list),
        new Route("POST", TaskDocuments.TASKS, Access.TOKEN, this::create),
        new Route("GET", ONE, Access.TOKEN, this::show),
        new Route("PATCH", ONE, Access.TOKEN, this::update),
        // For clients that cannot send PATCH, such as the JDK's HttpURLConnection.
        new Route("POST", ONE, Access.TOKEN, this::update),
        new Route(
            "DELETE", ONE, Access.TOKEN, call -> tasks.delete(call.caller(), call.path("id"))),
        new Route("GET", ONE + "/logs", Access.TOKEN, this::showLog),
        new Route("GET", ONE + "/runs", Access.TOKEN, this::listRuns),
        new Route("POST", ONE + "/runs", Access.TOKEN, this::requestRun),
        new Route("GET", RUN, Access.TOKEN, call -> call.reply(200, TaskDocuments.of(run(call)))),
        new Route("DELETE", RUN, Access.TOKEN, this::cancel),
        new Route("POST", RUN + "/retry", Access.TOKEN, this::retry),
        new Route("GET", RUN + "/logs", Access.TOKEN, call -> reply(call, run(call).log())));
  }

  private void list(Call call) {
    lookup.checkOrganisation(call);
    Boolean active = isActive(call.parameter("status"));
    int limit = limit(call);
    List<Task> found =
        tasks
            .list(call.caller(), requireNonNullElse(call.parameter("after"), ""))
            .filter(task -> active == null || active == task.active())
            .filter(task -> Lookup.passes(call, "name", requireNonNull(task.option().name())))
            .filter(task -> Lookup.passes(call, "user", task.owner()))
            .limit(limit + 1L)
            .toList();
    ObjectNode page =
        Documents.list(
            TaskDocuments.TASKS,
            found.stream().limit(limit).map(task -> document(call, task)).toList());
    if (found.size() > limit) {
      page.withObjectProperty("links").put("next", pageAfter(call, found.get(limit - 1)));
    }
    call.reply(200, page);
  }

  private static String pageAfter(Call call, Task last) {
    StringBuilder link = new StringBuilder(TaskDocuments.TASKS + "?after=" + last.id());
    for (String name : List.of("limit", "name", "status", "user")) {
      String value = call.parameter(name);
      if (value != null) {
        link.append('&').append(name).append('=').append(Text.percentEncoded(value));
      }
    }
    return link.toString();
  }

  private void create(Call call) throws IOException {
    Asked asked = call.json(Asked.class);
    lookup.checkOrganisation(call, given(asked.org()));
    lookup.checkOrganisation(call, given(asked.orgID()));
    call.reply(201, document(call, tasks.create(call.caller(), asked.edit())));
  }

  private void show(Call call) {
    call.reply(200, document(call, tasks.get(call.caller(), call.path("id"))));
  }

  private void update(Call call) throws IOException {
    Tasks.Edit edit = call.json(Asked.class).edit();
    call.reply(200, document(call, tasks.update(call.caller(), call.path("id"), edit)));
  }

  private void showLog(Call call) {
    reply(call, tasks.runs().log(call.caller(), call.path("id")));
  }

  private void listRuns(Call call) {
    Instant after = time(call.parameter("afterTime"));
    Instant before = time(call.parameter("beforeTime"));
    if (after != null && before != null && !before.isAfter(after)) {
      throw new Refusal(Code.INVALID, "beforeTime must be later than afterTime");
    }
    Run.Filter filter = new Run.Filter(call.parameter("after"), after, before, limit(call));
    List<Run> runs = tasks.runs().list(call.caller(), call.path("id"), filter);
    String path = TaskDocuments.TASKS + "/" + call.path("id") + "/runs";
    call.reply(200, Documents.list(path, runs.stream().map(TaskDocuments::of).toList()));
  }

  private void requestRun(Call call) throws IOException {
    boolean hasBody = call.length() > 0 || call.header("Transfer-Encoding") != null;
    Instant time = hasBody ? time(given(call.json(AskedRun.class).scheduledFor())) : null;
    call.reply(201, TaskDocuments.of(tasks.runs().request(call.caller(), call.path("id"), time)));
  }

  private void retry(Call call) {
    call.reply(
        200,
        TaskDocuments.of(tasks.runs().retry(call.caller(), call.path("id"), call.path("run"))));
  }

  private void cancel(Call call) {
    tasks.runs().cancel(call.caller(), call.path("id"), call.path("run"));
  }

  private Run run(Call call) {
    return tasks.runs().get(call.caller(), call.path("id"), call.path("run"));
  }

  private static void reply(Call call, List<Run.Event> log) {
    call.reply(200, Map.of("events", log.stream().map(TaskDocuments::of).toList()));
  }

  private static ObjectNode document(Call call, Task task) {
    return TaskDocuments.of(task, call.caller().organisation());
  }

  private static int limit(Call call) {
    return Lookup.number(call, "limit", 1, LARGEST_PAGE, USUAL_PAGE);
  }

  private static @Nullable Instant time(@Nullable String text) {
    return text == null ? null : Times.toInstant(FluxTime.parse(text).nanos());
  }

  private static @Nullable Boolean isActive(@Nullable String status) {
    return switch (status) {
      case null -> null;
      case "active" -> true;
      case "inactive" -> false;
      default -> throw new Refusal(Code.INVALID, "the status must be active or inactive");
    };
  }

  /// Clients written in Go send an empty string for what they leave out.
  private static @Nullable String given(@Nullable String member) {
    return member == null || member.isEmpty() ? null : member;
  }
}
