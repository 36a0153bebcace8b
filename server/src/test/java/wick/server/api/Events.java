package wick.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import wick.server.TestServer;

/// A client of `/api/live`. It reads only when it is asked to.
final class Events implements AutoCloseable {
  private final InputStream body;
  private final BufferedReader lines;
  private String event = "";

  Events(TestServer server, String parameters, String token) {
    HttpResponse<InputStream> reply =
        TestServer.send(
            server.request("/api/live?" + parameters, token), BodyHandlers.ofInputStream());
    assertThat(reply.statusCode()).isEqualTo(200);
    body = reply.body();
    lines = new BufferedReader(new InputStreamReader(body, UTF_8));
  }

  /// The next line of data after the name of its event, or null at the end.
  String next() throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith("event: ")) {
        event = line.substring("event: ".length());
      } else if (line.startsWith("data: ")) {
        return event + " " + line.substring("data: ".length());
      }
    }
    return null;
  }

  /// Times are written without their date and hour, `1970-01-01T00:`.
  void expect(String... wanted) throws IOException {
    for (String line : wanted) {
      assertThat(next().replace("1970-01-01T00:", "")).isEqualTo(line);
    }
  }

  @Override
  public void close() throws IOException {
    body.close();
  }
}
