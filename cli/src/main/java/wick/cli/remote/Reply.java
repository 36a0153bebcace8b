package wick.cli.remote;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import wick.data.WickException;

/// A server's answer to a request that it accepted, read as it comes.
///
/// A reply that is cut short never just ends: reading it throws a [WickException].
public final class Reply extends InputStream {
  private final HttpURLConnection connection;
  private final InputStream body;
  private final String server;

  Reply(HttpURLConnection connection, String server) throws IOException {
    this.connection = connection;
    this.body = connection.getInputStream();
    this.server = server;
  }

  public @Nullable String header(String name) {
    return connection.getHeaderField(name);
  }

  public JsonNode json() {
    try {
      return JsonMapper.shared().readValue(this, JsonNode.class);
    } catch (JacksonException e) {
      throw strange(e);
    }
  }

  /// Part of a reply as the record that the server made it of.
  public static <T> T convert(JsonNode json, Class<T> type) {
    try {
      return JsonMapper.shared()
          .readerFor(type)
          .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .readValue(json);
    } catch (JacksonException e) {
      throw strange(e);
    }
  }

  /// A failure that a server has told of within a reply.
  public static WickException failure(String message) {
    return Refusal.inWords(message, "see the server's log", WickException::new);
  }

  private static WickException strange(JacksonException cause) {
    return new WickException(
        "the server did not answer as Wick does", "check --url, and the server's version", cause);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    try {
      return body.read(bytes, offset, length);
    } catch (IOException e) {
      throw new WickException(
          "the reply of " + server + " was cut short", "see the server's log, and try again", e);
    }
  }

  @Override
  public void close() {
    try {
      body.close();
    } catch (IOException _) {
      connection.disconnect();
    }
  }
}
