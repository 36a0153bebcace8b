package wick.cli;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import wick.cli.remote.Client;
import wick.cli.remote.Request;
import wick.data.Text;
import wick.server.http.Json;
import wick.server.influx.TaskDocuments;
import wick.server.task.TaskOption;

/// The tasks of a server.
record RemoteTasks(Client client) implements TaskHome {
  @Override
  public List<JsonNode> list() {
    List<JsonNode> tasks = new ArrayList<>();
    JsonNode page;
    do {
      String after = tasks.isEmpty() ? null : tasks.getLast().path("id").asString();
      page = client.json(Request.get(TaskDocuments.TASKS).with("after", after));
      page.path("tasks").forEach(tasks::add);
    } while (page.path("links").has("next"));
    return tasks;
  }

  @Override
  public JsonNode create(String script, TaskOption option, @Nullable String description) {
    ObjectNode body = Json.MAPPER.valueToTree(option);
    return client.post(
        TaskDocuments.TASKS, body.put("flux", script).put("description", description));
  }

  @Override
  public void setActive(String id, boolean active) {
    JsonNode _ = client.post(path(id), Json.object().put("status", active ? "active" : "inactive"));
  }

  @Override
  public void delete(String id) {
    client.send(Request.delete(path(id))).close();
  }

  @Override
  public JsonNode run(String id, @Nullable Instant time) {
    return client.post(
        path(id) + "/runs", Json.object().put("scheduledFor", Objects.toString(time, null)));
  }

  @Override
  public List<JsonNode> runs(String id, int most) {
    Request request = Request.get(path(id) + "/runs").with("limit", Integer.toString(most));
    return client.json(request).path("runs").valueStream().toList();
  }

  @Override
  public List<JsonNode> log(String id) {
    return client.json(Request.get(path(id) + "/logs")).path("events").valueStream().toList();
  }

  private static String path(String id) {
    return TaskDocuments.TASKS + "/" + Text.percentEncoded(id);
  }
}
