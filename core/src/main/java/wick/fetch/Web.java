package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import wick.data.Limits;
import wick.data.WickException;

/// Makes the requests for one URL. Any thread may use it.
final class Web implements AutoCloseable {
  /// It follows no redirects, since it would take the user's headers along.
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String home;
  private final List<Header> secrets = new ArrayList<>();
  private final Duration silence;
  final Retries retries;

  /// The headers in `options`, and any password in `given`, go to that link's origin alone.
  Web(URI given, FetchOptions options) {
    home = Links.origin(given);
    silence = options.patience().silence();
    retries = new Retries(options.patience());
    String user = given.getUserInfo();
    if (user != null) {
      byte[] login = (user.contains(":") ? user : user + ":").getBytes(UTF_8);
      secrets.add(
          new Header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login)));
    }
    secrets.addAll(options.headers());
  }

  /// What `reader` makes of the reply. Both are tried again after a setback.
  <T> T read(URI link, Function<Reply, T> reader) {
    return retries.run(() -> {
      try (Reply reply = get(link, Map.of())) {
        return reader.apply(reply);
      }
    });
  }

  /// Asks once, following redirects. The caller closes the reply.
  Reply get(URI link, Map<String, String> conditions) {
    URI next = link;
    boolean atHome = true;
    for (int hops = 0; hops <= Limits.REDIRECTS; hops++) {
      // Nor may another host choose what is asked for in the user's name, by redirecting back.
      atHome &= Links.origin(next).equals(home);
      Reply reply = send(request(next, atHome ? secrets : List.of(), conditions));
      String location = reply.redirect();
      if (location == null) {
        return reply;
      }
      reply.close();
      next = Links.follow(next, location);
    }
    throw new WickException(
        Links.shown(link) + " redirects more than " + Limits.REDIRECTS + " times",
        "check the URL, and whether it needs a --header");
  }

  private static HttpRequest request(
      URI link, List<Header> headers, Map<String, String> conditions) {
    HttpRequest.Builder request = HttpRequest.newBuilder(link).header("User-Agent", "wick");
    headers.forEach(header -> request.setHeader(header.name(), header.value()));
    // Ranges and checksums are of the file's own bytes.
    request.setHeader("Accept-Encoding", "identity");
    conditions.forEach(request::setHeader);
    return request.build();
  }

  /// A request's own timeout would not do: from Java 26 it also limits the whole body.
  private Reply send(HttpRequest request) {
    Future<HttpResponse<InputStream>> response =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream());
    try {
      return new Reply(response.get(silence.toNanos(), NANOSECONDS), silence);
    } catch (TimeoutException _) {
      response.cancel(true);
      throw new Setback(Links.shown(request.uri()) + " does not answer");
    } catch (ExecutionException e) {
      throw unreachable(request.uri(), requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      throw Retries.interrupted(e);
    }
  }

  private static WickException unreachable(URI link, Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return new WickException(
            "the host " + link.getHost() + " is not known",
            "check the URL and the network",
            failure);
      }
      if (cause instanceof GeneralSecurityException) {
        return new WickException(
            "the certificate of " + link.getHost() + " is not trusted: " + cause.getMessage(),
            "check the URL, or add the certificate to Java's trust store",
            failure);
      }
    }
    return new Setback(
        failure instanceof ConnectException
            ? "cannot connect to " + Links.origin(link)
            : Links.shown(link) + " gave no proper answer");
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
