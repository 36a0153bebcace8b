package wick.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/// The bytes of one request and of its reply, and how the two end.
final class Exchange {
  private static final Duration LINGER = Duration.ofSeconds(3);

  private final Request request;
  private final Response response;
  private final Budget budget;
  private final Presence presence;
  private volatile @Nullable Body body;
  private volatile @Nullable Reply stream;
  private ByteBuffer whole = BufferUtil.EMPTY_BUFFER;

  Exchange(Request request, Response response, Budget budget) {
    this.request = request;
    this.response = response;
    this.budget = budget;
    this.presence = new Presence(connection());
    response.setStatus(204);
  }

  Body openBody(long limit, boolean inMemory) {
    if (body != null) {
      throw new IllegalStateException("a body can be read once");
    }
    Body opened = new Body(request, limit, inMemory ? budget : null);
    body = opened;
    return opened;
  }

  void setHeader(String name, String value) {
    response.getHeaders().put(name, value);
  }

  void reply(int status, String contentType, byte[] bytes) {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
    whole = ByteBuffer.wrap(bytes);
    stream = null;
  }

  Reply stream(String contentType) {
    reply(200, contentType, new byte[0]);
    Reply reply = new Reply(response);
    stream = reply;
    return reply;
  }

  boolean hasLeft() {
    return wasSeenToLeave() || presence.hasLeft(isAllRead());
  }

  boolean wasSeenToLeave() {
    Reply reply = stream;
    return (reply != null && reply.isBroken()) || presence.wasSeenToLeave();
  }

  /// Sends the rest of the reply, or breaks the connection unless it is `complete`.
  void end(boolean complete, Callback callback) {
    Body opened = body;
    if (opened != null) {
      opened.release();
    }
    boolean spoilt = presence.end();
    boolean sent = complete && send();
    if (opened != null) {
      opened.dispose();
    }
    if (spoilt) {
      connection().close();
    }
    if (sent) {
      callback.succeeded();
    } else {
      callback.failed(new Request.Handler.AbortException(new EofException()));
    }
  }

  private boolean send() {
    Reply reply = stream;
    boolean unread = !isAllRead();
    try {
      if (unread && !response.isCommitted()) {
        response.getHeaders().put(HttpHeader.CONNECTION, "close");
      }
      Content.Sink.write(response, true, reply == null ? whole : reply.rest());
    } catch (IOException _) {
      return false;
    }
    if (unread) {
      linger();
    }
    return true;
  }

  /// Reads on for a moment. Closing on unread bytes would reset the connection, and a client that
  /// is still sending would never see the reply.
  private void linger() {
    Body opened = body;
    if (opened == null && request.getHeaders().contains(HttpHeader.EXPECT)) {
      return;
    }
    connection().setIdleTimeout(LINGER.toMillis());
    long start = System.nanoTime();
    byte[] waste = new byte[16 << 10];
    try (InputStream rest = opened == null ? Request.asInputStream(request) : opened.rest()) {
      boolean more = true;
      while (more && System.nanoTime() - start < LINGER.toNanos()) {
        more = rest.read(waste) >= 0;
      }
    } catch (IOException _) {
      // The client has stopped sending.
    }
  }

  private boolean isAllRead() {
    Body opened = body;
    return opened != null
        ? opened.hasEnded()
        : request.getLength() <= 0 && !request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
  }

  private EndPoint connection() {
    return request.getConnectionMetaData().getConnection().getEndPoint();
  }
}
