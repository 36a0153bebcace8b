package wick.server.influx;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import wick.server.TestServer;
import wick.server.Waiting;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.auth.Permission;
import wick.server.http.Json;
import wick.store.TableName;

@Timeout(60)
class TaskRoutesTest {
  private static final String TASKS = "/api/v2/tasks";
  private static final String OPTION =
      "option task = {name: \"copy\", cron: \"0 0 0 1 1 * 2020\"}\n";

  @AutoClose private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path store) {
    server = TestServer.start(store);
    server.bucket("vault");
    server.bucket("own");
    server.post("/write?db=vault", "secret v=1 1");
  }

  @Test
  void aTaskHasOnlyTheRightsOfTheTokenThatWroteItsScript() {
    String token = scopedToken();
    String task = create(token, OPTION + copy("vault", "own"));
    assertThat(run(task, token).path("lastRunError").asString())
        .contains("could not find bucket \"vault\"");

    assertThat(patch(task, TestServer.OPERATOR, "name", "renamed").statusCode()).isEqualTo(200);
    assertThat(run(task, TestServer.OPERATOR).path("lastRunStatus").asString()).isEqualTo("failed");
    assertThat(server.wick().tableNames()).map(TableName::toString).doesNotContain("own/secret");

    patch(task, TestServer.OPERATOR, "flux", OPTION + copy("vault", "marketdata"));
    assertThat(run(task, TestServer.OPERATOR).path("lastRunStatus").asString())
        .isEqualTo("success");
    assertThat(server.get(task + "/logs").body()).contains("Wrote 1 row");
    assertThat(server.send("GET", task, token, null).statusCode()).isEqualTo(404);
    assertThat(server.get("/metrics").body())
        .containsPattern("wick_task_runs_total\\{status=\"success\"} [1-9]")
        .contains("wick_task_lag_seconds", "wick_tasks_running");
  }

  @Test
  void anothersTaskIsReadOnlyWithAllBucketsAndChangedOnlyWithWritingToThemToo() {
    String task = create(TestServer.OPERATOR, OPTION + copy("vault", "marketdata"));
    String scoped = scopedToken();
    String reader =
        server.token(
            onAll(Action.READ, "tasks"),
            onAll(Action.WRITE, "tasks"),
            onAll(Action.READ, "buckets"));

    assertThat(TestServer.json(server.send("GET", TASKS, scoped, null)).path("tasks")).isEmpty();
    assertThat(server.send("GET", task + "/logs", scoped, null).statusCode()).isEqualTo(404);
    assertThat(patch(task, scoped, "every", "1s").statusCode()).isEqualTo(404);
    assertThat(server.send("GET", task, reader, null).statusCode()).isEqualTo(200);
    assertThat(patch(task, reader, "every", "1s").statusCode()).isEqualTo(403);
    assertThat(server.send("POST", task + "/runs", reader, null).statusCode()).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          x = 1                                                     ; no option task
          option task = {every: 1m}                                 ; name of a task
          option task = {name: "a"}                                 ; exactly one of
          option task = {name: "a", every: 1m, cron: "* * * * *"}   ; exactly one of
          option task = {name: "a", every: 1500ms}                  ; whole seconds
          option task = {name: "a", every: -1m}                     ; whole seconds
          option task = {name: "a", every: "1m"}                    ; wrong type
          option task = {name: "a", every: 1m, offset: 1mo}         ; the offset
          option task = {name: "a", every: 1m, ofset: 1s}           ; no member
          option task = {name: "a", cron: "soon"}                   ; not a cron
          option task = {name: "a" + "b", every: 1m}                ; plain values
          option task = {name: "a", every: 1m} frm(bucket: "b")     ; frm
          option task = {name: "a", every: 1m                       ; 1
          """)
  void aBadScriptIsRefusedAtOnce(String script, String message) {
    HttpResponse<String> response = server.post(TASKS, body("flux", script));

    assertThat(response.statusCode()).as(response.body()).isEqualTo(400);
    assertThat(response.body()).contains(message);
  }

  @Test
  void aRunWhoseRowsDoNotFitFails() {
    server.bucket("typed");
    server.post("/write?db=typed", "secret v=\"text\" 2");

    JsonNode task =
        run(create(TestServer.OPERATOR, OPTION + copy("vault", "typed")), TestServer.OPERATOR);

    assertThat(task.path("lastRunError").asString()).contains("field type conflict");
  }

  @Test
  void aListIsFilteredAndPaged() {
    String token = scopedToken();
    List<String> made = Stream.generate(() -> create(token, OPTION)).limit(4).toList();
    patch(made.get(1), token, "status", "inactive");

    JsonNode first =
        TestServer.json(server.send("GET", TASKS + "?status=active&limit=2", token, null));
    JsonNode second =
        TestServer.json(server.send("GET", first.at("/links/next").asString(), token, null));

    assertThat(first.path("tasks"))
        .map(task -> task.at("/links/self").asString())
        .containsExactly(made.get(0), made.get(2));
    assertThat(second.path("tasks"))
        .map(task -> task.at("/links/self").asString())
        .containsExactly(made.get(3));
    assertThat(second.path("links").has("next")).isFalse();
    assertThat(server.get(TASKS + "?limit=501").statusCode()).isEqualTo(400);
    assertThat(server.get(TASKS + "?org=other").statusCode()).isEqualTo(404);
    assertThat(
            server
                .post(made.get(0) + "/runs", body("scheduledFor", "9999-01-01T00:00:00Z"))
                .statusCode())
        .isEqualTo(400);
  }

  /// Returns the task once the run has ended.
  private static JsonNode run(String task, String token) {
    HttpResponse<String> response = server.send("POST", task + "/runs", token, null);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
    String run = TestServer.json(response).at("/links/self").asString();
    Waiting.until(() -> TestServer.json(server.get(run)).has("finishedAt"));
    return TestServer.json(server.get(task));
  }

  private static String create(String token, String script) {
    HttpResponse<String> response = server.send("POST", TASKS, token, body("flux", script));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
    return TestServer.json(response).at("/links/self").asString();
  }

  private static HttpResponse<String> patch(
      String task, String token, String member, String value) {
    return server.send("PATCH", task, token, body(member, value));
  }

  private static String scopedToken() {
    Bucket own = server.bucket("own");
    return server.token(
        Permission.read(own),
        Permission.write(own),
        onAll(Action.READ, "tasks"),
        onAll(Action.WRITE, "tasks"));
  }

  private static Permission onAll(Action action, String type) {
    return new Permission(action, type, null);
  }

  private static String copy(String from, String to) {
    return "from(bucket: \"%s\") |> range(start: 0) |> to(bucket: \"%s\")".formatted(from, to);
  }

  private static String body(String member, String value) {
    return Json.object().put(member, value).toString();
  }
}
