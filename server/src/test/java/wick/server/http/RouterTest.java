package wick.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.data.UsageException;
import wick.data.WickException;
import wick.live.BusyException;
import wick.server.Options;
import wick.server.TestServer;
import wick.server.auth.Setup;

@Timeout(60)
class RouterTest {
  private static final int LIMIT = 100_000;
  private static final Endpoint COUNT =
      call -> call.reply(200, call.body(LIMIT).readAllBytes().length);

  @TempDir static Path store;
  private static TestServer owner;
  private final CompletableFuture<Void> entered = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private Listener listener;

  record Order(String name, List<Integer> sizes) {}

  @BeforeAll
  static void makeAccounts() {
    owner = TestServer.start(store);
  }

  @AfterAll
  static void closeAccounts() {
    owner.close();
  }

  @AfterEach
  void stop() {
    released.complete(null);
    listener.close();
  }

  private void serve(Route... routes) {
    listener = new Listener(Options.LOCAL.address(), null);
    listener.serve(new Router(List.of(routes), owner.accounts(), store, LIMIT, (_, _, _) -> {}));
  }

  private void serve(String method, Endpoint endpoint) {
    serve(new Route(method, "/", Access.OPEN, endpoint));
  }

  private HttpRequest.Builder at(String target) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + listener.port() + target));
  }

  private HttpResponse<String> get(String target, String... headers) {
    return TestServer.send(headers.length == 0 ? at(target) : at(target).headers(headers));
  }

  private HttpResponse<String> post(byte[] body, String encoding) {
    return TestServer.send(
        at("/").header("Content-Encoding", encoding).POST(BodyPublishers.ofByteArray(body)));
  }

  private Socket connect(String request) throws IOException {
    Socket socket = new Socket(Options.LOCAL.address().getAddress(), listener.port());
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  private String exchange(String request) throws IOException {
    try (Socket socket = connect(request)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(plain);
    }
    return zipped.toByteArray();
  }

  private static String refused(HttpResponse<String> response, int status, String code) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(response.headers().firstValue("X-Platform-Error-Code")).hasValue(code);
    assertThat(response.headers().firstValue("X-Influxdb-Build")).hasValue("OSS");
    assertThat(TestServer.json(response).get("code").asString()).isEqualTo(code);
    return TestServer.json(response).get("message").asString();
  }

  @Test
  void pathsMethodsAndParametersAreMatchedAndDecoded() {
    serve(
        new Route(
            "GET",
            "/t/{name}",
            Access.OPEN,
            call -> call.reply(200, List.of(call.path("name"), call.parameters()))),
        new Route("GET", "/t/plain", Access.OPEN, _ -> {}));

    assertThat(get("/t/a%2Fb+%25%C3%A9;x?q=1+2&q=%26&on").body())
        .isEqualTo("[\"a/b+%é;x\",{\"q\":[\"1 2\",\"&\"],\"on\":[\"\"]}]");
    assertThat(get("/t/plain").statusCode()).isEqualTo(204);
    assertThat(TestServer.send(at("/t/a").HEAD()).statusCode()).isEqualTo(200);
    refused(get("/t/a/b"), 404, "not found");
    refused(get("/t/a?q=%FF"), 400, "invalid");
    HttpResponse<String> wrongMethod = TestServer.send(at("/t/a").DELETE());
    refused(wrongMethod, 405, "method not allowed");
    assertThat(wrongMethod.headers().firstValue("Allow")).hasValue("GET, HEAD");
  }

  @Test
  void onlyTheOldWriteRouteTakesATokenInTheOldWays() {
    serve(
        new Route("GET", "/v1", Access.V1_TOKEN, _ -> {}),
        new Route("GET", "/v2", Access.TOKEN, _ -> {}));
    String token = TestServer.OPERATOR;
    String basic = "Basic " + Base64.getEncoder().encodeToString(("me:" + token).getBytes(UTF_8));

    for (String path : List.of("/v1", "/v2")) {
      int old = path.equals("/v1") ? 204 : 401;
      assertThat(get(path, "Authorization", "Token " + token).statusCode()).isEqualTo(204);
      refused(
          get(path, "Authorization", "Token " + token.toUpperCase(Locale.ROOT)),
          401,
          "unauthorized");
      assertThat(get(path, "Authorization", "bEARER " + token).statusCode()).isEqualTo(204);
      assertThat(get(path, "Authorization", "Token me:" + token).statusCode()).isEqualTo(old);
      assertThat(get(path, "Authorization", basic).statusCode()).isEqualTo(old);
      assertThat(get(path + "?u=me&p=" + token).statusCode()).isEqualTo(old);
      refused(get(path, "Authorization", "Basic !"), 401, "unauthorized");
    }
  }

  @Test
  void eachFailureHasItsStatusAndNoneShowsThePathOrInternals() {
    serve(
        "GET",
        call -> {
          call.stream("text/csv").write("half a result".getBytes(UTF_8));
          throw switch (call.requiredParameter("kind")) {
            case "usage" -> new UsageException("wrong", "mend it");
            case "busy" -> new BusyException("behind", "wait", null);
            case "disk" -> new WickException("cannot write " + store.resolve("data"), "look");
            default -> new IllegalStateException("internals");
          };
        });

    assertThat(refused(get("/?kind=usage"), 400, "invalid")).contains("wrong", "mend it");
    refused(get("/?kind=busy"), 503, "unavailable");
    assertThat(get("/?kind=busy").headers().firstValue("Retry-After")).hasValue("1");
    assertThat(refused(get("/?kind=disk"), 422, "unprocessable entity"))
        .contains("write <store>/data");
    assertThat(refused(get("/?kind=bug"), 500, "internal error")).doesNotContain("internals");
  }

  @Test
  void jettysOwnRefusalsAreJsonToo() throws IOException {
    serve("GET", _ -> {});

    refused(get("/", "X-Long", "x".repeat(70_000)), 431, "request too large");
    assertThat(exchange("not http\r\n\r\n")).contains("{\"code\":\"invalid\"");
  }

  @Test
  void aBodyIsLimitedBeforeItComesAndAfterGunzip() throws IOException {
    serve("POST", COUNT);
    byte[] zipped = gzip(new byte[LIMIT]);

    assertThat(post(zipped, "gzip").body()).isEqualTo("" + LIMIT);
    assertThat(post(new byte[LIMIT], "identity").body()).isEqualTo("" + LIMIT);
    refused(post(gzip(new byte[LIMIT + 1]), "gzip"), 413, "request too large");
    refused(post(Arrays.copyOf(zipped, zipped.length - 3), "gzip"), 400, "invalid");
    refused(post(new byte[20], "gzip"), 400, "invalid");
    refused(post(zipped, "br"), 415, "unsupported media type");
    assertThat(exchange("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999999\r\n\r\n"))
        .startsWith("HTTP/1.1 413");
  }

  @Test
  void aClientThatSendsALargeBodyUnaskedStillHearsWhyItWasRefused() {
    serve(new Route("POST", "/", Access.TOKEN, COUNT));

    for (int round = 0; round < 20; round++) {
      refused(post(new byte[4 << 20], "identity"), 401, "unauthorized");
    }
  }

  @Test
  void bodiesInMemoryAreBoundedTogether() {
    serve(
        "POST",
        call -> {
          if (call.body(LIMIT).readAllBytes().length == LIMIT) {
            entered.complete(null);
            released.join();
          }
        });
    var first = CompletableFuture.supplyAsync(() -> post(new byte[LIMIT], "identity"));
    entered.join();

    refused(post(new byte[10], "identity"), 503, "unavailable");
    released.complete(null);

    assertThat(first.join().statusCode()).isEqualTo(204);
    assertThat(post(new byte[10], "identity").statusCode()).isEqualTo(204);
  }

  @Test
  void jsonIsReadLenientlyAndItsFaultsAreNamed() {
    serve("POST", call -> call.reply(201, call.json(Order.class)));
    Function<String, HttpResponse<String>> send = json -> post(json.getBytes(UTF_8), "identity");

    assertThat(send.apply("{\"sizes\":[1],\"more\":2}").body())
        .isEqualTo("{\"name\":null,\"sizes\":[1]}");
    assertThat(refused(send.apply("{\"sizes\":[{}]}"), 400, "invalid")).endsWith("\"sizes\"");
    for (String bad : List.of("", "[]", "{", "{} x", "{\"a\":".repeat(5_000))) {
      refused(send.apply(bad), 400, "invalid");
    }
  }

  @Test
  void aResultThatIsCutNeverLooksWhole() throws IOException {
    serve(
        "GET",
        call -> {
          try (OutputStream out = call.stream("text/csv")) {
            out.write("first,".getBytes(UTF_8));
            out.write(new byte[100_000]);
            out.write("last".getBytes(UTF_8));
            if (call.parameter("fail") != null) {
              throw new WickException("damaged", "verify");
            }
          }
        });

    assertThat(get("/").body()).hasSize(100_010).startsWith("first,").endsWith("last");
    assertThatThrownBy(() -> get("/?fail=1")).isInstanceOf(UncheckedIOException.class);
    assertThat(exchange("GET /?fail=1 HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"))
        .contains("Transfer-Encoding: chunked")
        .doesNotEndWith("0\r\n\r\n");
  }

  @Test
  void anEndpointLearnsThatItsClientHasLeft() throws Exception {
    CompletableFuture<Boolean> leftAtFirst = new CompletableFuture<>();
    serve(
        "POST",
        call -> {
          call.json();
          leftAtFirst.complete(call.hasLeft());
          while (!call.hasLeft() && !released.isDone()) {
            LockSupport.parkNanos(1_000_000);
          }
          entered.complete(null);
        });

    try (Socket _ = connect("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n{}")) {
      assertThat(leftAtFirst.get()).isFalse();
    }

    entered.get(30, SECONDS);
  }

  @Test
  void stoppingLetsARequestInFlightFinish() {
    serve(
        "GET",
        call -> {
          entered.complete(null);
          released.join();
          call.reply(200, "done");
        });
    var inFlight = CompletableFuture.supplyAsync(() -> get("/"));
    entered.join();

    listener.stopAccepting();
    var stopped = CompletableFuture.runAsync(listener::close);
    assertThatThrownBy(() -> stopped.get(200, MILLISECONDS)).isInstanceOf(TimeoutException.class);
    released.complete(null);

    stopped.join();
    assertThat(inFlight.join().body()).isEqualTo("\"done\"");
  }

  @Test
  void setUpNeedsTheCodeUnlessItIsLocalAndNothingIsAtStake(@TempDir Path fresh) throws IOException {
    try (TestServer empty = new TestServer(fresh, Options.LOCAL, owner.clock())) {
      SetupGuard open = new SetupGuard(empty.accounts(), () -> true);
      SetupGuard closed = new SetupGuard(empty.accounts(), () -> false);
      serve(
          new Route("GET", "/open", Access.OPEN, open::check),
          new Route("GET", "/closed", Access.OPEN, closed::check));
      String rebound = "GET /open HTTP/1.0\r\nHost: site.test\r\nOrigin: http://site.test\r\n\r\n";

      assertThat(get("/open").statusCode()).isEqualTo(204);
      assertThat(get("/open", "Origin", "http://127.0.0.1:" + listener.port()).statusCode())
          .isEqualTo(204);
      refused(get("/open", "Origin", "null"), 403, "forbidden");
      refused(get("/open?code=" + open.code(), "Origin", "http://site.test"), 403, "forbidden");
      refused(get("/open", "X-Forwarded-For", "192.0.2.1"), 401, "unauthorized");
      assertThat(exchange(rebound)).contains(" 401 ");
      refused(get("/closed?code=" + open.code()), 401, "unauthorized");
      assertThat(get("/closed?code=" + closed.code()).statusCode()).isEqualTo(204);
      assertThat(get("/closed", "Authorization", "Token " + closed.code()).statusCode())
          .isEqualTo(204);
      empty.accounts().setUp(new Setup("ada", null, "o", "b", null, null));
      refused(get("/closed?code=" + closed.code()), 422, "conflict");
    }
  }
}
