package wick.server.http;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;

/// A streamed reply. Nothing is sent until it is flushed or outgrows its buffer, and only the
/// router ends it, so closing it on the way out of a failure does not make it look whole.
final class Reply extends OutputStream {
  private static final int BUFFER_BYTES = 32 << 10;

  private final Response response;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
  private volatile boolean broken;

  Reply(Response response) {
    this.response = response;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > buffer.remaining() && buffer.position() > 0) {
      flush();
    }
    if (length > buffer.remaining()) {
      send(ByteBuffer.wrap(bytes, offset, length));
    } else {
      buffer.put(bytes, offset, length);
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      send(buffer.flip());
    } finally {
      buffer.clear();
    }
  }

  /// What is not yet sent.
  ByteBuffer rest() {
    return buffer.flip();
  }

  boolean isBroken() {
    return broken;
  }

  private void send(ByteBuffer bytes) throws IOException {
    if (!response.isCommitted()
        && response.getRequest().getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_1_1) {
      // Otherwise a reply to `Connection: close` has no end mark by which to miss its end.
      response.getHeaders().put(HttpHeader.TRANSFER_ENCODING, "chunked");
    }
    try {
      Content.Sink.write(response, false, bytes);
    } catch (IOException e) {
      broken = true;
      throw e;
    }
  }
}
