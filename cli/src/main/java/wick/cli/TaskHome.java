package wick.cli;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.server.task.TaskOption;

/// The tasks that `wick task` works on, wherever they are. Answers are the API's documents.
interface TaskHome {
  List<JsonNode> list();

  JsonNode create(String script, TaskOption option, @Nullable String description);

  void setActive(String id, boolean active);

  void delete(String id);

  /// `time` is null for now.
  JsonNode run(String id, @Nullable Instant time);

  List<JsonNode> runs(String id, int most);

  List<JsonNode> log(String id);
}
