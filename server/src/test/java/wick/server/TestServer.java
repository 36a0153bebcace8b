package wick.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import wick.Wick;
import wick.data.Resources;
import wick.live.Live;
import wick.server.auth.Accounts;
import wick.server.auth.Bucket;
import wick.server.auth.Grant;
import wick.server.auth.Permission;
import wick.server.auth.Setup;
import wick.server.http.Json;
import wick.store.Disk;
import wick.store.Store;

/// A real server on a free port of loopback, with a clock that a test can move.
public final class TestServer implements AutoCloseable {
  public static final String ORG = "test";
  public static final String BUCKET = "marketdata";
  public static final String USER = "admin";

  /// The operator's token, which the short forms of requests send.
  public static final String OPERATOR = "the-operators-token";

  public static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final TestClock clock;
  private final Wick wick;
  private final Server server;

  /// Starts on a store, such as one in a `@TempDir`, and does not set it up.
  public TestServer(Path store, Options options, TestClock clock) {
    this(store, options, clock, new Disk());
  }

  private TestServer(Path store, Options options, TestClock clock, Disk disk) {
    this.clock = clock;
    this.wick = Wick.open(new Store(store, disk, clock), Resources.ofMachine());
    this.server = Server.start(wick, options);
  }

  /// Starts, and sets the store up if it is new.
  public static TestServer start(Path store) {
    return start(store, Options.LOCAL, new TestClock());
  }

  public static TestServer start(Path store, Options options, TestClock clock) {
    return setUp(new TestServer(store, options, clock));
  }

  public static TestServer start(Path store, Disk disk) {
    return setUp(new TestServer(store, Options.LOCAL, new TestClock(), disk));
  }

  private static TestServer setUp(TestServer started) {
    if (!started.accounts().isSetUp()) {
      started.accounts().setUp(new Setup(USER, null, ORG, BUCKET, null, OPERATOR));
    }
    return started;
  }

  public static JsonNode json(HttpResponse<String> response) {
    return Json.MAPPER.readTree(response.body());
  }

  public Server server() {
    return server;
  }

  public Wick wick() {
    return wick;
  }

  public Accounts accounts() {
    return server.accounts();
  }

  public Live live() {
    return server.live();
  }

  public TestClock clock() {
    return clock;
  }

  public String url() {
    return server.url().toString();
  }

  /// The bucket of that name, which is made if need be.
  public Bucket bucket(String name) {
    Bucket bucket = accounts().buckets().named(name);
    return bucket != null ? bucket : accounts().buckets().create(name, "", null);
  }

  public String reader(String bucket) {
    return token(Permission.read(bucket(bucket)));
  }

  public String writer(String bucket) {
    return token(Permission.write(bucket(bucket)));
  }

  public String token(Permission... permissions) {
    return accounts()
        .tokens()
        .create(new Grant("", null, List.of(permissions), null), null)
        .secret();
  }

  /// A request for a path with its query. The token may be null.
  public HttpRequest.Builder request(String target, String token) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + target));
    return token == null ? request : request.header("Authorization", "Token " + token);
  }

  public HttpResponse<String> get(String target) {
    return send("GET", target, OPERATOR, null);
  }

  public HttpResponse<String> post(String target, String body) {
    return send("POST", target, OPERATOR, body);
  }

  /// The token and the body may be null.
  public HttpResponse<String> send(String method, String target, String token, String body) {
    return send(
        request(target, token)
            .method(
                method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body)));
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    return send(request, BodyHandlers.ofString());
  }

  public static <T> HttpResponse<T> send(
      HttpRequest.Builder request, HttpResponse.BodyHandler<T> handler) {
    try {
      return CLIENT.send(request.build(), handler);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try (wick) {
      server.close();
    }
  }
}
