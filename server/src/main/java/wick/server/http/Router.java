package wick.server.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.io.EofException;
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
    Routes.Match match = null;
    Route route = null;
    Call call = null;
    Throwable failure = null;
    try {
      match = routes.match(Objects.requireNonNullElse(request.getHttpURI().getPath(), ""));
      route = match.byMethod().get(request.getMethod());
      if (route == null) {
        throw new Refusal(Code.METHOD_NOT_ALLOWED, "allow: " + methodsOf(match));
      }
      call = new Call(request, response, match.values(), budget);
      USUAL_HEADERS.forEach(response.getHeaders()::add);
      if (route.access() != Access.OPEN) {
        call.admit(authenticate(route.access().offered(call)));
      }
      route.endpoint().serve(call);
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
    Callback done = call == null ? callback : call.end(callback);
    if (failure == null && call != null) {
      observer.served(route, response.getStatus(), System.nanoTime() - start);
      response.write(true, call.rest(), done);
    } else if (failure == null || (call != null && call.wasSeenToLeave())) {
      observer.served(route, LEFT, System.nanoTime() - start);
      done.failed(new Request.Handler.AbortException(new EofException()));
    } else {
      Refusal refusal = failures.refusalFor(failure, String.valueOf(route));
      observer.served(route, refusal.code().status(), System.nanoTime() - start);
      if (response.isCommitted()) {
        done.failed(new Request.Handler.AbortException(new EofException()));
      } else {
        response.reset();
        if (match != null && route == null) {
          response.getHeaders().put(HttpHeader.ALLOW, methodsOf(match));
        }
        response.setStatus(refusal.code().status());
        refuse(refusal, response, done);
      }
    }
  }

  /// Answers a request that Jetty itself turned away. Its reasons may quote a header.
  static boolean handleError(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String message = HttpStatus.getMessage(status).toLowerCase(Locale.ROOT);
    refuse(new Refusal(Code.of(status), message), response, callback);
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

  private static String methodsOf(Routes.Match match) {
    return String.join(", ", match.byMethod().keySet());
  }

  private static void refuse(Refusal refusal, Response response, Callback callback) {
    Code code = refusal.code();
    HttpFields.Mutable headers = response.getHeaders();
    USUAL_HEADERS.forEach(headers::put);
    headers.put(HttpHeader.CONTENT_TYPE, Json.TYPE).put("X-Platform-Error-Code", code.text());
    if (code == Code.UNAVAILABLE || code == Code.TOO_MANY_REQUESTS) {
      headers.put(HttpHeader.RETRY_AFTER, "1");
    }
    Object body = Json.object().put("code", code.text()).put("message", refusal.getMessage());
    response.write(true, ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(body)), callback);
  }
}
