package wick.cli.remote;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_MULT_CHOICE;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.function.BiFunction;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import wick.data.UsageException;
import wick.data.WickException;

/// A reply that is no success.
///
/// @param message from InfluxDB's error body, or empty if there was none
/// @param retryAfterSeconds negative unless the server asks to be tried again
record Refusal(int status, String message, int retryAfterSeconds) {
  private static final int MOST_BYTES = 1 << 16;
  private static final String BEFORE_REMEDY = "To fix: ";

  static Refusal of(HttpURLConnection connection, int status) {
    int retryAfter =
        status == HTTP_UNAVAILABLE ? connection.getHeaderFieldInt("Retry-After", -1) : -1;
    try (InputStream body = connection.getErrorStream()) {
      return new Refusal(
          status, body == null ? "" : messageIn(body.readNBytes(MOST_BYTES)), retryAfter);
    } catch (IOException _) {
      return new Refusal(status, "", retryAfter);
    }
  }

  static String messageIn(byte[] json) {
    try {
      return JsonMapper.shared().readTree(json).path("message").asString("");
    } catch (JacksonException _) {
      return "";
    }
  }

  /// The failure as a local command would have thrown it, so with the same exit status.
  WickException explain(String server, boolean hasToken) {
    if (status == HTTP_UNAUTHORIZED) {
      return new WickException(
          hasToken ? server + " does not accept the token" : server + " needs a token",
          "give --token or WICK_TOKEN a token from wick setup or wick token that has not expired");
    }
    if (status >= HTTP_MULT_CHOICE && status < HTTP_BAD_REQUEST) {
      return new WickException(
          server + " redirects to another address, to which the token is not sent",
          "give that address as --url");
    }
    if (message.isEmpty()) {
      return new WickException(
          server + " answered with status " + status, "check that --url names a Wick server");
    }
    return inWords(
        message,
        usualRemedy(),
        status == HTTP_BAD_REQUEST ? UsageException::new : WickException::new);
  }

  /// Parts a message into its problem and its remedy, if it has one.
  static WickException inWords(
      String message, String usualRemedy, BiFunction<String, String, WickException> kind) {
    int remedyAt = message.lastIndexOf(BEFORE_REMEDY);
    return remedyAt < 0
        ? kind.apply(bare(message), usualRemedy)
        : kind.apply(
            bare(message.substring(0, remedyAt)),
            bare(message.substring(remedyAt + BEFORE_REMEDY.length())));
  }

  private String usualRemedy() {
    return switch (status) {
      case HTTP_FORBIDDEN -> "use a token that allows it";
      case HTTP_UNAVAILABLE -> "try again later";
      default -> "check the request, or see the server's log";
    };
  }

  private static String bare(String sentence) {
    String text = sentence.strip();
    return text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
  }
}
