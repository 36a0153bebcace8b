package wick.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;
import wick.data.Text;

/// A request's body, unzipped and counted. Whatever goes wrong with it is a [Refusal].
final class Body extends InputStream {
  private static final int GZIP_BUFFER_BYTES = 32 << 10;

  private final long limit;
  private final @Nullable Budget budget;
  private final boolean zipped;
  private final InputStream sent;
  private @Nullable InputStream unzipped;
  private long count;
  private long taken;
  private volatile boolean ended;

  /// Counts against `budget`, if there is one, until [#release].
  Body(Request request, long limit, @Nullable Budget budget) {
    this.limit = limit;
    this.budget = budget;
    this.zipped = isZipped(request.getHeaders().get(HttpHeader.CONTENT_ENCODING));
    this.sent = Request.asInputStream(request);
    if (request.getLength() > limit) {
      throw tooLarge();
    }
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    int read;
    try {
      read = source().read(bytes, offset, length);
    } catch (IOException _) {
      throw new Refusal(
          Code.INVALID, zipped ? "the body is not whole, valid gzip" : "the body was cut short");
    }
    if (read < 0) {
      ended = true;
      return read;
    }
    count += read;
    if (count > limit) {
      throw tooLarge();
    }
    if (budget != null) {
      budget.take(read, taken);
      taken += read;
    }
    return read;
  }

  boolean hasEnded() {
    return ended;
  }

  /// Gives its bytes back to the budget.
  void release() {
    if (budget != null) {
      budget.release(taken);
      taken = 0;
    }
  }

  /// What is left of the bytes as they were sent.
  InputStream rest() {
    return sent;
  }

  /// Frees the buffers. An endpoint's own [#close] does nothing, so that [#rest] still works.
  void dispose() {
    try (InputStream _ = unzipped) {
      sent.close();
    } catch (IOException _) {
      // Jetty ends a connection whose body was left unread.
    }
  }

  private InputStream source() throws IOException {
    if (!zipped) {
      return sent;
    }
    if (unzipped == null) {
      unzipped = new GZIPInputStream(sent, GZIP_BUFFER_BYTES);
    }
    return unzipped;
  }

  private Refusal tooLarge() {
    return new Refusal(
        Code.TOO_LARGE,
        Text.format("the body is over the limit of %,d bytes; send it in smaller parts", limit));
  }

  private static boolean isZipped(@Nullable String encoding) {
    return switch (encoding == null ? "" : encoding.toLowerCase(Locale.ROOT)) {
      case "", "identity" -> false;
      case "gzip", "x-gzip" -> true;
      default -> throw new Refusal(Code.UNSUPPORTED_MEDIA_TYPE, "a body must be plain or in gzip");
    };
  }
}
