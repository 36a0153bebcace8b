package wick.server.influx;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import wick.server.auth.Organisation;
import wick.server.http.Json;
import wick.server.task.Run;
import wick.server.task.Task;

/// Tasks, runs and logs as InfluxDB's JSON has them.
public final class TaskDocuments {
  public static final String TASKS = "/api/v2/tasks";

  private TaskDocuments() {}

  public static ObjectNode of(Task task, Organisation organisation) {
    String self = TASKS + "/" + task.id();
    ObjectNode document =
        Json.object()
            .put("id", task.id())
            .put("orgID", organisation.id())
            .put("org", organisation.name())
            .put("ownerID", task.owner())
            .put("authorizationID", task.token())
            .put("name", task.option().name())
            .put("description", task.description())
            .put("status", task.active() ? "active" : "inactive")
            .put("flux", task.script());
    putIfKnown(document, "every", task.option().every());
    putIfKnown(document, "cron", task.option().cron());
    putIfKnown(document, "offset", task.option().offset());
    putIfKnown(document, "nextScheduled", task.next());
    putIfKnown(document, "latestCompleted", task.latestCompleted());
    putIfKnown(document, "lastRunStatus", task.lastStatus());
    putIfKnown(document, "lastRunError", task.lastError());
    document.putArray("labels");
    document
        .putObject("links")
        .put("self", self)
        .put("runs", self + "/runs")
        .put("logs", self + "/logs");
    return Documents.dated(document, task.created(), task.updated());
  }

  public static ObjectNode of(Run run) {
    String task = TASKS + "/" + run.task();
    String self = task + "/runs/" + run.id();
    ObjectNode document = Json.object().put("id", run.id()).put("taskID", run.task());
    putIfKnown(document, "status", run.status());
    putIfKnown(document, "scheduledFor", run.scheduledFor());
    putIfKnown(document, "requestedAt", run.requested());
    putIfKnown(document, "startedAt", run.started());
    putIfKnown(document, "finishedAt", run.finished());
    document.putArray("log").addAll(run.log().stream().map(TaskDocuments::of).toList());
    document
        .putObject("links")
        .put("self", self)
        .put("task", task)
        .put("logs", self + "/logs")
        .put("retry", self + "/retry");
    return document;
  }

  public static ObjectNode of(Run.Event event) {
    return Json.object()
        .put("runID", event.run())
        .put("time", event.time().toString())
        .put("message", event.message());
  }

  private static void putIfKnown(ObjectNode document, String name, @Nullable Object value) {
    if (value != null) {
      document.put(name, value.toString());
    }
  }
}
