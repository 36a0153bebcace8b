package wick.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.auth.Caller;
import wick.server.auth.Grant;
import wick.server.auth.Issued;
import wick.server.auth.Permission;
import wick.server.auth.Token;
import wick.server.auth.Tokens;
import wick.server.http.Access;
import wick.server.http.Route;
import wick.server.task.Run;
import wick.server.task.TaskOption;
import wick.server.task.Tasks;

/// Aims every route that the server has at the bucket `vault`, with tokens that must not open it.
@Timeout(60)
class EveryRouteTest {
  private static final String[] SECRETS = {"HUSH", "4242.42", "sibling", "confidential"};

  /// These list what the caller may see, or say nothing of any bucket.
  private static final Set<String> FOR_ANY_TOKEN =
      Set.of(
          "GET /metrics",
          "GET /api/openapi.yaml",
          "GET /api/tables",
          "GET /api/pipelines",
          "GET /api/v2/authorizations",
          "GET /api/v2/buckets",
          "GET /api/v2/me",
          "GET /api/v2/orgs",
          "GET /api/v2/orgs/{id}",
          "GET /api/v2/tasks",
          "GET /api/v2/users");

  /// These refuse everyone, for a reason that is not the token.
  private static final Set<String> FOR_NOBODY = Set.of("POST /api/v2/orgs");

  @TempDir static Path dir;
  private static TestServer server;
  private static Bucket vault;
  private static Token vaultToken;
  private static Tasks tasks;
  private static Run vaultRun;
  private static String neighbour;
  private static List<String> bad;

  @BeforeAll
  static void start() throws IOException {
    configure(
        "pipelines",
        "pipeline: {name: east, type: realtime, taxonomy: {region: east}, processes: {tp: {}}}");
    configure(
        "tables",
        """
        table:
          name: confidential
          id-col: sym
          time-col: time
          taxonomy: [{region: east}]
          columns: [{name: sym, data-type: symbol}, {name: time, data-type: timestamp}]
        """);
    server =
        TestServer.start(
            dir.resolve("store"), Options.LOCAL.withConfig(dir.resolve("config")), new TestClock());
    Tokens tokens = server.accounts().tokens();
    vault = server.accounts().buckets().create("vault", "confidential", null);
    Bucket own = server.bucket(TestServer.BUCKET);
    neighbour =
        server.token(
            Permission.read(own),
            Permission.write(own),
            new Permission(Action.READ, Permission.TASKS, null),
            new Permission(Action.WRITE, Permission.TASKS, null));
    vaultToken =
        tokens
            .create(
                new Grant("confidential", "confidential", List.of(Permission.read(vault)), null),
                null)
            .token();
    tasks = new Tasks(server.wick().store());
    Caller holder = server.accounts().holder();
    TaskOption never = new TaskOption("confidential", null, "0 0 30 2 *", null);
    String task =
        tasks.create(holder, new Tasks.Edit("x = \"vault HUSH\"", never, null, null)).id();
    vaultRun = tasks.runs().request(holder, task, null);
    Waiting.until(() -> tasks.get(holder, task).lastStatus() != null);
    Instant soon = server.clock().instant().plusSeconds(60);
    Issued expired = tokens.create(new Grant("", null, Permission.ALL, soon), null);
    Issued inactive = tokens.create(new Grant("", null, Permission.ALL, null), null);
    tokens.update(inactive.token().id(), false, null, null);
    server.clock().set(soon);
    bad = Arrays.asList(null, "wrong", expired.secret(), inactive.secret());
    String lines = "ledger,sym=HUSH price=4242.42 1715680800000000000\nsibling,sym=HUSH price=1";
    assertThat(server.post("/write?db=vault", lines).statusCode()).isEqualTo(204);
  }

  private static void configure(String folder, String yaml) throws IOException {
    Files.writeString(
        Files.createDirectories(dir.resolve("config/" + folder)).resolve("a.yaml"), yaml);
  }

  @AfterAll
  static void stop() {
    tasks.close();
    server.close();
  }

  static Stream<Route> guarded() {
    return server.server().routes().stream().filter(route -> route.access() != Access.OPEN);
  }

  @Test
  void onlyTheHealthChecksAndSetUpNeedNoToken() {
    List<Route> open =
        server.server().routes().stream().filter(route -> route.access() == Access.OPEN).toList();

    assertThat(open)
        .map(Route::toString)
        .containsExactlyInAnyOrder(
            "GET /ping", "GET /health", "GET /ready", "GET /api/v2/setup", "POST /api/v2/setup");
    open.forEach(route -> assertThat(aim(route, null).body()).doesNotContain("vault"));
  }

  @ParameterizedTest
  @MethodSource("guarded")
  void aMissingWrongExpiredOrInactiveTokenGets401(Route route) {
    bad.forEach(token -> assertThat(aim(route, token).statusCode()).isEqualTo(401));
  }

  /// A 400 fails too: it means that [#aim] has to learn how to ask a new route.
  @ParameterizedTest
  @MethodSource("guarded")
  void anotherBucketsTokenLearnsAndChangesNothing(Route route) {
    HttpResponse<String> response = aim(route, neighbour);

    if (FOR_ANY_TOKEN.contains(route.toString())) {
      assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
      assertThat(response.body()).doesNotContain("vault", "ledger", vault.id());
    } else if (FOR_NOBODY.contains(route.toString())) {
      assertThat(response.statusCode()).isGreaterThan(401);
    } else {
      assertThat(response.statusCode()).as(response.body()).isIn(403, 404);
    }
  }

  /// Sends a request that is in order but for its token, and checks that it has no effect.
  private static HttpResponse<String> aim(Route route, String token) {
    List<Object> before = state();
    HttpResponse<String> response = server.send(route.method(), target(route), token, body(route));
    assertThat(response.body()).doesNotContain(SECRETS).doesNotContain(dir.toString());
    assertThat(state()).isEqualTo(before);
    return response;
  }

  private static List<Object> state() {
    return List.of(
        server.accounts().buckets().all(),
        server.accounts().tokens().all(),
        tasks.list(server.accounts().holder(), "").toList(),
        tasks.runs().list(server.accounts().holder(), vaultRun.task(), Run.Filter.latest(9)),
        server.wick().tables().stream().map(table -> table.name() + " " + table.rows()).toList());
  }

  private static String target(Route route) {
    String path =
        route
            .path()
            .replace("/tasks/{id}", "/tasks/" + vaultRun.task())
            .replace("{run}", vaultRun.id());
    String id =
        path.contains("/buckets")
            ? vault.id()
            : path.contains("/authorizations")
                ? vaultToken.id()
                : path.contains("/users")
                    ? vaultToken.owner().id()
                    : server.accounts().organisation().id();
    String query =
        switch (path) {
          case "/write" -> "?db=vault";
          case "/api/v2/write", "/api/v2/delete" -> "?org=test&bucket=vault";
          case "/api/bars" -> "?table=vault/ledger&every=1m";
          case "/api/tables", "/api/getTicks", "/api/getStats" -> "";
          default -> path.matches("/api/(v2|pipelines).*") ? "" : "?table=vault/ledger";
        };
    return path.replace("{id}", id).replace("{name}", "east") + query;
  }

  private static String body(Route route) {
    if (route.method().equals("GET")) {
      return null;
    }
    String json =
        switch (route.path()) {
          case "/write", "/api/v2/write" -> "ledger,sym=X price=1";
          case "/api/v2/delete" -> "{'start':'2000-01-01T00:00:00Z','stop':'2100-01-01T00:00:00Z'}";
          case "/api/v2/buckets" -> "{'orgID':'ORG','name':'mine'}";
          case "/api/v2/buckets/{id}" -> "{'description':'mine'}";
          case "/api/v2/authorizations" ->
              "{'orgID':'ORG','permissions':[{'action':'read','resource':{'type':'buckets'}}]}";
          case "/api/v2/authorizations/{id}" -> "{'status':'inactive'}";
          case "/api/v2/query" -> "{'query':'from(bucket: \\'vault\\')'}";
          // A task of its own is the neighbour's right, so this one is in another organisation.
          case "/api/v2/tasks" -> "{'org':'other','flux':'x = 1','name':'mine','every':'1h'}";
          case "/api/v2/tasks/{id}" -> "{'status':'inactive'}";
          case "/api/v2/setup" -> "{'username':'me','org':'mine','bucket':'mine'}";
          case "/api/getTicks", "/api/getStats" ->
              "{'dataType':'vault/ledger','startDate':'2024-05-14','endDate':'2024-05-14'}";
          default -> "{}";
        };
    return json.replace('\'', '"').replace("ORG", server.accounts().organisation().id());
  }
}
