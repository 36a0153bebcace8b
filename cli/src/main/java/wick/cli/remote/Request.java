package wick.cli.remote;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.options.Parameters;

/// What a server is asked.
///
/// @param target the path, and the parameters already encoded
/// @param isRepeatable whether it may be sent again when a server that has had its body is busy
/// @param silence how long the server may send nothing; zero for as long as its work takes
public record Request(
    String method,
    String target,
    String contentType,
    @Nullable Body body,
    boolean isRepeatable,
    Duration silence) {

  /// Writes a request's body. What it flushes is sent at once.
  @FunctionalInterface
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  public static Request get(String path) {
    return new Request("GET", path, "", null, true, Duration.ZERO);
  }

  public static Request post(String path) {
    return new Request("POST", path, "application/octet-stream", null, false, Duration.ZERO);
  }

  public static Request delete(String path) {
    return new Request("DELETE", path, "", null, false, Duration.ZERO);
  }

  /// With one more parameter, unless `value` is null.
  public Request with(String name, @Nullable String value) {
    if (value == null) {
      return this;
    }
    String parameter = (target.contains("?") ? "&" : "?") + name + "=" + Text.percentEncoded(value);
    return new Request(method, target + parameter, contentType, body, isRepeatable, silence);
  }

  /// With those of `names` that are given, as they are given.
  public Request with(Parameters given, List<String> names) {
    Request request = this;
    for (String name : names) {
      boolean isSwitch = given.all(name).isEmpty() && given.isOn(name);
      for (String value : isSwitch ? List.of("true") : given.all(name)) {
        request = request.with(name, value);
      }
    }
    return request;
  }

  public Request sending(String type, Body content) {
    return new Request(method, target, type, content, isRepeatable, silence);
  }

  /// For a request whose body can be written twice.
  public Request repeatable() {
    return new Request(method, target, contentType, body, true, silence);
  }

  public Request impatientAfter(Duration longestSilence) {
    return new Request(method, target, contentType, body, isRepeatable, longestSilence);
  }

  Request withoutBody() {
    return new Request(method, target, contentType, null, isRepeatable, silence);
  }
}
