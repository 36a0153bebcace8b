package wick.fetch;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import wick.data.WickException;

/// A server's answer. A body that breaks off or stalls is a [Setback].
final class Reply implements AutoCloseable {
  static final int BUFFER_BYTES = 64 << 10;

  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> PASSING = Set.of(408, 425, 429, 500, 502, 503, 504);

  private final HttpResponse<InputStream> response;
  private final Duration silence;

  Reply(HttpResponse<InputStream> response, Duration silence) {
    this.response = response;
    this.silence = silence;
  }

  /// The link that answered, after any redirects.
  URI link() {
    return response.uri();
  }

  int status() {
    return response.statusCode();
  }

  @Nullable String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  @Nullable String redirect() {
    return REDIRECTS.contains(status()) ? header("Location") : null;
  }

  boolean isMissing() {
    return status() == 404 || status() == 410;
  }

  boolean mayPass() {
    return PASSING.contains(status());
  }

  /// What names this version of the file exactly: a strong entity tag, or else its date.
  @Nullable String validator() {
    String tag = header("ETag");
    return tag != null && tag.startsWith("\"") ? tag : header("Last-Modified");
  }

  @Nullable Long length() {
    return number("Content-Length");
  }

  /// The file that this brings.
  Remote describe(String name, URI link) {
    return new Remote(name, link, date("Last-Modified"), length());
  }

  /// Throws unless this brings a whole file.
  void requireOk() {
    if (status() == 200) {
      return;
    }
    String problem = Links.shown(link()) + " answered with status " + status();
    if (mayPass()) {
      throw new Setback(problem, retryAfter());
    }
    if (status() == 401 || status() == 403) {
      throw new WickException(
          problem + " (access refused)",
          "check the URL, and give any key that it needs with --header");
    }
    throw new WickException(problem + (isMissing() ? " (not found)" : ""), "check the URL");
  }

  private Duration retryAfter() {
    Instant until = date("Retry-After");
    if (until != null) {
      // By the server's own clock, which need not agree with this one.
      return Duration.between(requireNonNullElseGet(date("Date"), Instant::now), until);
    }
    Long seconds = number("Retry-After");
    return seconds == null ? Duration.ZERO : Duration.ofSeconds(seconds);
  }

  private @Nullable Long number(String name) {
    String text = header(name);
    return text != null && text.matches("\\d{1,18}") ? Long.valueOf(text) : null;
  }

  private @Nullable Instant date(String name) {
    String text = header(name);
    try {
      return text == null ? null : RFC_1123_DATE_TIME.parse(text, Instant::from);
    } catch (DateTimeException _) {
      return null;
    }
  }

  /// The next `most` bytes of the body, or all that are left.
  byte[] take(int most) {
    ByteArrayOutputStream taken = new ByteArrayOutputStream();
    byte[] buffer = new byte[Math.min(most, BUFFER_BYTES)];
    for (int count;
        taken.size() < most
            && (count = read(buffer, Math.min(buffer.length, most - taken.size()))) >= 0; ) {
      taken.write(buffer, 0, count);
    }
    return taken.toByteArray();
  }

  /// Reads up to `most` bytes. Returns how many, or -1 at the end.
  int read(byte[] buffer, int most) {
    // The stream has no timeout, but closing it ends a read.
    CompletableFuture<Boolean> inTime = new CompletableFuture<>();
    var _ =
        inTime
            .orTimeout(silence.toNanos(), NANOSECONDS)
            .exceptionally(_ -> {
              close();
              return false;
            });
    try {
      int count = response.body().read(buffer, 0, most);
      if (inTime.complete(true)) {
        return count;
      }
    } catch (IOException _) {
      if (inTime.complete(true)) {
        throw new Setback(Links.shown(link()) + " broke off");
      }
    }
    throw new Setback(Links.shown(link()) + " stalled");
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(response.body());
  }
}
