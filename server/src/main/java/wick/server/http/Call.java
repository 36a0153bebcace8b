package wick.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import wick.data.Text;
import wick.server.auth.Action;
import wick.server.auth.Caller;

/// One request and its reply. One thread at a time may use it, except for [#hasLeft].
public final class Call {
  private static final int JSON_BYTES = 1 << 20;

  private final Request request;
  private final Exchange exchange;
  private final Failures failures;
  private final Map<String, String> path;
  private @Nullable Map<String, List<String>> parameters;
  private @Nullable Caller caller;

  Call(Request request, Exchange exchange, Map<String, String> path, Failures failures) {
    this.failures = failures;
    this.request = request;
    this.exchange = exchange;
    this.path = path;
  }

  /// The decoded segment that stands for `{name}` in the route.
  public String path(String name) {
    return Objects.requireNonNull(path.get(name), name);
  }

  /// The query's parameters in their order, each with all its values.
  public Map<String, List<String>> parameters() {
    if (parameters == null) {
      parameters = decode(request.getHttpURI().getQuery());
    }
    return parameters;
  }

  public List<String> parameters(String name) {
    return parameters().getOrDefault(name, List.of());
  }

  /// The first value, or null if there is none or it is empty.
  public @Nullable String parameter(String name) {
    List<String> values = parameters(name);
    return values.isEmpty() || values.getFirst().isEmpty() ? null : values.getFirst();
  }

  public String requiredParameter(String name) {
    String value = parameter(name);
    if (value == null) {
      throw new Refusal(Code.INVALID, "the parameter " + name + " is required");
    }
    return value;
  }

  public @Nullable String header(String name) {
    return request.getHeaders().get(name);
  }

  /// The body's length as it is sent, or -1 if the request does not say.
  public long length() {
    return request.getLength();
  }

  /// The body, for an endpoint that keeps it, or what it makes of it, in memory. Reading it throws
  /// a [Refusal] past `limit` bytes after gunzip, or while the server holds too many bodies.
  public InputStream body(long limit) {
    return exchange.openBody(limit, /* inMemory= */ true);
  }

  /// The same for an endpoint that passes it on piece by piece.
  public InputStream streamedBody(long limit) {
    return exchange.openBody(limit, /* inMemory= */ false);
  }

  /// The body, which must be a JSON object.
  public ObjectNode json() throws IOException {
    return Json.parse(body(JSON_BYTES).readAllBytes());
  }

  /// The same as a record, in which a missing member is null.
  public <T> T json(Class<T> type) throws IOException {
    return Json.convert(json(), type);
  }

  /// Who sent the request, unless the route is open.
  public Caller caller() {
    if (caller == null) {
      throw new Refusal(Code.UNAUTHORIZED, "unauthorized access");
    }
    return caller;
  }

  /// Looks at the token again, and refuses it if it has since ended. For long replies.
  public void renewCaller() {
    admit(caller().renewed());
  }

  public void requireRead(String bucket) {
    require(caller().mayRead(bucket), "read", bucket);
  }

  public void requireWrite(String bucket) {
    require(caller().mayWrite(bucket), "write to", bucket);
  }

  /// Refuses a caller who may not do that to every resource of the type.
  public void require(Action action, String type) {
    if (!caller().may(action, type)) {
      throw new Refusal(Code.FORBIDDEN, "this token may not " + action + " all " + type);
    }
  }

  /// Sets a header of the reply. A failure takes it away again.
  public void setHeader(String name, String value) {
    exchange.setHeader(name, value);
  }

  /// Replies with a record, map, list or tree as JSON, once the endpoint returns.
  public void reply(int status, Object json) {
    reply(status, Json.TYPE, Json.MAPPER.writeValueAsBytes(json));
  }

  public void reply(int status, String contentType, byte[] bytes) {
    exchange.reply(status, contentType, bytes);
  }

  /// Starts a reply of status 200, which ends when the endpoint returns.
  ///
  /// Until the stream is flushed or has 32 KB, a failure is still sent as an error. After that it
  /// breaks the connection, so that a cut result never looks whole.
  public OutputStream stream(String contentType) {
    return exchange.stream(contentType);
  }

  /// Whether the client has closed its connection. Each call asks the system, and does not block. A
  /// request's body must have been read to its end for this to tell.
  public boolean hasLeft() {
    return exchange.hasLeft();
  }

  /// What the client may be told of a failure, for a stream that ends by giving its reason.
  public Refusal refusalFor(Throwable failure) {
    return failures.refusalFor(failure, request.getMethod() + " " + request.getHttpURI().getPath());
  }

  void admit(@Nullable Caller authenticated) {
    caller = authenticated;
    Caller _ = caller();
  }

  private static void require(boolean allowed, String verb, String bucket) {
    if (!allowed) {
      throw new Refusal(
          Code.FORBIDDEN, "this token may not " + verb + " the bucket " + Text.quote(bucket));
    }
  }

  private static Map<String, List<String>> decode(@Nullable String query) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    try {
      if (query != null) {
        UrlEncoded.decodeTo(
            query,
            (name, value) -> values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value),
            UTF_8);
      }
    } catch (IllegalArgumentException | IllegalStateException _) {
      throw new Refusal(Code.INVALID, "the query is not percent-encoded UTF-8");
    }
    return values;
  }
}
