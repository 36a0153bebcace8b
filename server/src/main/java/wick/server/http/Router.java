package wick.server.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import wick.server.auth.Accounts;
import wick.server.auth.Caller;

/// Takes each request to its endpoint, and each failure back to the client as JSON.
public final class Router {
  /// The release whose API is followed. Clients choose their features by it.
  public static final String INFLUXDB_VERSION = "v2.7.12";

  private static final List<HttpField> USUAL_HEADERS =
      List.of(
          new PreEncodedHttpField("X-Influxdb-Build", "OSS"),
          new PreEncodedHttpField("X-Influxdb-Version", INFLUXDB_VERSION),
          new PreEncodedHttpField("X-Content-Type-Options", "nosniff"));

  /// The status that is counted for a client who left before the answer.
  private static final int LEFT = 499;

  private final Routes routes;
  private final Accounts accounts;
  private final Failures failures;
  private final Budget budget;
  private final Observer observer;

  /// No reply shows the path of `store`, and `bodyBytes` bounds the bodies in memory at once.
  public Router(
      List<Route> routes, Accounts accounts, Path store, long bodyBytes, Observer observer) {
    this.routes = new Routes(routes);
    this.accounts = accounts;
    this.failures = new Failures(store);
    this.budget = new Budget(bodyBytes);
    this.observer = observer;
  }

  void handle(Request request, Response response, Callback callback) {
    long start = System.nanoTime();
    // Only a read or a write may time out: an endpoint that is thinking is not idle.
    request.addIdleTimeoutListener(_ -> false);
    Exchange exchange = new Exchange(request, response, budget);
    Map<String, Route> byMethod = Map.of();
    Route route = null;
    boolean complete = true;
    int status;
    try {
      Routes.Match match = routes.match(String.valueOf(request.getHttpURI().getPath()));
      byMethod = match.byMethod();
      route = byMethod.get(request.getMethod());
      if (route == null) {
        throw new Refusal(Code.METHOD_NOT_ALLOWED, "allow: " + methodsOf(byMethod));
      }
      Call call = new Call(request, exchange, match.values(), failures);
      USUAL_HEADERS.forEach(response.getHeaders()::add);
      if (route.access() != Access.OPEN) {
        call.admit(authenticate(route.access().offered(call)));
      }
      route.endpoint().serve(call);
      status = response.getStatus();
    } catch (IOException | RuntimeException | Error e) {
      Refusal refusal =
          exchange.wasSeenToLeave() ? null : failures.refusalFor(e, String.valueOf(route));
      status = refusal == null ? LEFT : refusal.code().status();
      complete = refusal != null && !response.isCommitted();
      if (refusal != null && complete) {
        response.reset();
        if (refusal.code() == Code.METHOD_NOT_ALLOWED) {
          exchange.setHeader("Allow", methodsOf(byMethod));
        }
        exchange.reply(status, Json.TYPE, describe(refusal, response));
      }
    }
    observer.served(route, status, System.nanoTime() - start);
    exchange.end(complete, callback);
  }

  /// Answers a request that Jetty itself turned away. Its reasons may quote a header.
  static boolean handleError(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String message = HttpStatus.getMessage(status).toLowerCase(Locale.ROOT);
    byte[] body = describe(new Refusal(Code.of(status), message), response);
    response.write(true, ByteBuffer.wrap(body), callback);
    return true;
  }

  private @Nullable Caller authenticate(List<String> offered) {
    for (String secret : offered) {
      Caller caller = accounts.authenticate(secret);
      if (caller != null) {
        return caller;
      }
    }
    return null;
  }

  private static String methodsOf(Map<String, Route> byMethod) {
    return String.join(", ", byMethod.keySet());
  }

  /// Sets the headers of an error, and returns its body.
  private static byte[] describe(Refusal refusal, Response response) {
    Code code = refusal.code();
    HttpFields.Mutable headers = response.getHeaders();
    USUAL_HEADERS.forEach(headers::put);
    headers.put(HttpHeader.CONTENT_TYPE, Json.TYPE).put("X-Platform-Error-Code", code.text());
    if (code == Code.UNAVAILABLE || code == Code.TOO_MANY_REQUESTS) {
      headers.put(HttpHeader.RETRY_AFTER, "1");
    }
    Object body = Json.object().put("code", code.text()).put("message", refusal.getMessage());
    return Json.MAPPER.writeValueAsBytes(body);
  }
}
