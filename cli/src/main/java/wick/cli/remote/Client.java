package wick.cli.remote;

import static java.net.HttpURLConnection.HTTP_MULT_CHOICE;
import static java.net.HttpURLConnection.HTTP_OK;

import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import wick.data.UsageException;
import wick.data.WickException;

/// Sends requests to one server. The token goes to that server alone: no redirect is followed.
///
/// It uses `HttpURLConnection`, which starts much sooner than `HttpClient`.
public final class Client {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int CHUNK_BYTES = 1 << 16;
  private static final int MOST_RETRIES = 10;
  private static final int LONGEST_WAIT_SECONDS = 30;

  private final String server;
  private final @Nullable String token;
  private final @Nullable SSLSocketFactory trusted;
  private Consumer<String> notes = _ -> {};

  /// @param authority a PEM file of the certificates to trust, or null for the JDK's own
  public Client(String url, @Nullable String token, @Nullable Path authority) {
    this(authority == null ? null : Trust.in(authority), checked(url), token);
  }

  private Client(@Nullable SSLSocketFactory trusted, String server, @Nullable String token) {
    this.server = server;
    this.token = token == null ? null : token.strip();
    this.trusted = trusted;
    if (this.token != null && !this.token.matches("[ -~]*")) {
      throw new UsageException("the token has a character that no token has", "copy it again");
    }
  }

  /// A client of the same server, with another token.
  public Client as(String otherToken) {
    return new Client(trusted, server, otherToken);
  }

  /// Says why it waits for a busy server, which may take a minute.
  public Client telling(Consumer<String> listener) {
    notes = listener;
    return this;
  }

  /// The URL is never quoted, since it may hold a password.
  private static String checked(String url) {
    String remedy = "write it like http://127.0.0.1:8086, and give the token with --token";
    try {
      URI uri = new URI(url).parseServerAuthority();
      boolean isWeb = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
      boolean isPlain =
          uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null;
      if (isWeb && isPlain && uri.getHost() != null && uri.getPort() <= 0xFFFF) {
        return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
      }
      throw new UsageException("the URL is not the address of a server", remedy);
    } catch (URISyntaxException e) {
      throw new UsageException("the server's URL is malformed: " + e.getReason(), remedy);
    }
  }

  /// The reply, which the caller closes. A refusal is thrown, in the server's words.
  public Reply send(Request request) {
    for (int retries = 0; ; retries++) {
      Refusal refusal;
      boolean isSent;
      try {
        HttpURLConnection connection = open(request);
        isSent = write(request, connection);
        int status = status(connection);
        if (isSent && status >= HTTP_OK && status < HTTP_MULT_CHOICE) {
          return new Reply(connection, server);
        }
        refusal = isSent ? Refusal.of(connection, status) : whyUnwanted(request, status);
      } catch (IOException e) {
        throw unreachable(e);
      }
      boolean isSafe = request.isRepeatable() || !isSent;
      if (!isSafe || refusal.retryAfterSeconds() < 0 || retries == MOST_RETRIES) {
        throw refusal.explain(server, token != null);
      }
      if (retries == 0) {
        notes.accept("Waiting to try again: " + refusal.explain(server, true).problem() + ".");
      }
      pause(Math.min(refusal.retryAfterSeconds(), LONGEST_WAIT_SECONDS));
    }
  }

  /// The same for a reply in JSON.
  public JsonNode json(Request request) {
    try (Reply reply = send(request)) {
      return reply.json();
    }
  }

  /// The same for a request that is JSON too.
  public JsonNode post(String path, JsonNode body) {
    return json(
        Request.post(path)
            .sending(
                "application/json", out -> out.write(JsonMapper.shared().writeValueAsBytes(body))));
  }

  private HttpURLConnection open(Request request) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(server + request.target()).toURL().openConnection();
    if (trusted != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(trusted);
    }
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout(Math.toIntExact(request.silence().toMillis()));
    connection.setRequestMethod(request.method());
    connection.setRequestProperty("User-Agent", "wick");
    connection.setRequestProperty("Accept", "*/*");
    if (token != null) {
      connection.setRequestProperty("Authorization", "Token " + token);
    }
    if (!request.method().equals("GET")) {
      connection.setRequestProperty("Content-Type", request.contentType());
      connection.setDoOutput(true);
      // Unless it streams, the JDK sends a request again by itself when the reply is lost.
      connection.setChunkedStreamingMode(CHUNK_BYTES);
    }
    if (request.body() != null) {
      connection.setRequestProperty("Expect", "100-continue");
    }
    return connection;
  }

  /// False if the server refused the request before its body.
  private static boolean write(Request request, HttpURLConnection connection) throws IOException {
    Request.Body body = request.body();
    if (body == null) {
      return true;
    }
    OutputStream out;
    try {
      out = connection.getOutputStream();
    } catch (ProtocolException _) {
      return false;
    }
    try {
      body.writeTo(out);
    } catch (IOException | RuntimeException e) {
      // Closing the stream would tell the server that it has the whole body.
      connection.disconnect();
      throw e;
    }
    out.close();
    return true;
  }

  private static int status(HttpURLConnection connection) throws IOException {
    try {
      return connection.getResponseCode();
    } catch (HttpRetryException e) {
      return e.responseCode();
    }
  }

  /// The JDK keeps only the status of such a refusal. Asking again with no body gets its words.
  private Refusal whyUnwanted(Request request, int status) throws IOException {
    HttpURLConnection connection = open(request.withoutBody());
    return status(connection) == status
        ? Refusal.of(connection, status)
        : new Refusal(status, server + " could not take the request just then", 1);
  }

  private WickException unreachable(IOException cause) {
    return switch (cause) {
      case UnknownHostException _ ->
          new WickException("the host of " + server + " is not known", "check --url", cause);
      case ConnectException _, SocketTimeoutException _ ->
          new WickException(
              "no server answers at " + server, "start it with wick serve, or check --url", cause);
      case SSLException e when e.getCause() instanceof CertificateException ->
          new WickException(
              "the certificate of "
                  + server
                  + " is not trusted, has expired or is for another host",
              "check --url; if the certificate is self-signed, give it with --tls-ca",
              cause);
      default ->
          WickException.io(
              "the connection to " + server + " was lost",
              cause,
              "check the server, and whether --url needs http or https; a change may have been made");
    };
  }

  private static void pause(int seconds) {
    try {
      Thread.sleep(Duration.ofSeconds(seconds));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new WickException("the request was interrupted", "run it again", e);
    }
  }
}
