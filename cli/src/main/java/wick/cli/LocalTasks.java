package wick.cli;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.server.auth.Caller;
import wick.server.influx.TaskDocuments;
import wick.server.task.Run;
import wick.server.task.Task;
import wick.server.task.TaskOption;
import wick.server.task.Tasks;

/// The tasks of a store on this machine. A server that runs on it finds each change in the catalog.
record LocalTasks(Tasks tasks, Caller holder) implements TaskHome {
  @Override
  public List<JsonNode> list() {
    return tasks.list(holder, "").map(this::document).toList();
  }

  @Override
  public JsonNode create(String script, TaskOption option, @Nullable String description) {
    return document(tasks.create(holder, new Tasks.Edit(script, option, description, null)));
  }

  @Override
  public void setActive(String id, boolean active) {
    Task _ = tasks.update(holder, id, new Tasks.Edit(null, TaskOption.UNCHANGED, null, active));
  }

  @Override
  public void delete(String id) {
    tasks.delete(holder, id);
  }

  @Override
  public JsonNode run(String id, @Nullable Instant time) {
    return TaskDocuments.of(tasks.runs().request(holder, id, time));
  }

  @Override
  public List<JsonNode> runs(String id, int most) {
    return tasks.runs().list(holder, id, Run.Filter.latest(most)).stream()
        .<JsonNode>map(TaskDocuments::of)
        .toList();
  }

  @Override
  public List<JsonNode> log(String id) {
    return tasks.runs().log(holder, id).stream().<JsonNode>map(TaskDocuments::of).toList();
  }

  private JsonNode document(Task task) {
    return TaskDocuments.of(task, holder.organisation());
  }
}
