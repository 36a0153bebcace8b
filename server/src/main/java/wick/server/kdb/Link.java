package wick.server.kdb;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import wick.data.Text;

/// One connection's bytes. One thread reads, and any may send or end it.
final class Link implements AutoCloseable {
  /// For the whole of TLS's handshake and kdb+'s.
  static final Duration GREETING = Duration.ofSeconds(10);

  /// How long a client may be waited for in each stretch of a message. One that trickles would
  /// otherwise keep the room that others need for ever.
  static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final int STRETCH_BYTES = 256 << 10;
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long NEVER = Long.MAX_VALUE;
  private static final System.Logger LOG = System.getLogger("wick");

  /// TLS is laid over this, since closing a socket of TLS would wait for a stalled write.
  private final Socket plain;

  private final Socket socket;
  private final Clock clock;
  private final InputStream in;
  private final OutputStream out;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicBoolean silent = new AtomicBoolean();
  private Runnable beforeWaiting = () -> {};
  private boolean withinMessage;
  private long stretchBytes;
  private long stretchMillis;
  private volatile boolean waiting;
  private volatile boolean windingDown;
  private volatile long greetBy;
  private volatile long readBy = NEVER;
  private volatile long writeBy = NEVER;

  Link(Socket plain, @Nullable SSLContext tls, Clock clock) throws IOException {
    this.plain = plain;
    this.clock = clock;
    this.greetBy = clock.millis() + GREETING.toMillis();
    try {
      plain.setTcpNoDelay(true);
      plain.setKeepAlive(true);
      socket = tls == null ? plain : tls.getSocketFactory().createSocket(plain, null, true);
      in = new BufferedInputStream(new Incoming(socket.getInputStream()), BUFFER_BYTES);
      out = new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES);
    } catch (IOException e) {
      closeQuietly(plain);
      throw e;
    }
  }

  InputStream in() {
    return in;
  }

  /// Ends the handshake. From now on `task` runs whenever all that has come has been read.
  void greeted(Runnable task) {
    greetBy = NEVER;
    beforeWaiting = task;
  }

  /// Between messages a client may be silent for any time.
  void setWithinMessage(boolean within) {
    withinMessage = within;
    startStretch();
  }

  private void startStretch() {
    stretchBytes = 0;
    stretchMillis = 0;
  }

  /// A failure ends the connection, which its reader then finds.
  synchronized void send(List<byte[]> pieces) {
    try {
      for (byte[] piece : pieces) {
        for (int at = 0; at < piece.length; at += STRETCH_BYTES) {
          writeBy = clock.millis() + PATIENCE.toMillis();
          out.write(piece, at, Math.min(STRETCH_BYTES, piece.length - at));
        }
      }
      out.flush();
    } catch (IOException _) {
      close();
    } finally {
      writeBy = NEVER;
    }
  }

  /// Takes a millisecond, and must not be asked while a message is being read.
  boolean hasLeft() {
    try {
      socket.setSoTimeout(1);
      try {
        in.mark(1);
        boolean ended = in.read() < 0;
        in.reset();
        return ended && !windingDown;
      } finally {
        socket.setSoTimeout(0);
      }
    } catch (IOException e) {
      return !(e instanceof SocketTimeoutException);
    }
  }

  boolean isClosed() {
    return closed.get();
  }

  void cutIfStalled() {
    long now = clock.millis();
    if (now > greetBy) {
      cut("its handshake took over " + GREETING.toSeconds() + " seconds");
    } else if (now > Math.min(readBy, writeBy)) {
      cut(
          "it is too slow, and has stalled within a message for "
              + PATIENCE.toSeconds()
              + " seconds");
    }
  }

  /// Ends the stream if nothing has come since the last call, and nothing is left to read.
  void windDown() {
    windingDown = true;
    try {
      if (silent.getAndSet(true) && waiting && plain.getInputStream().available() == 0) {
        plain.shutdownInput();
      }
    } catch (IOException _) {
      // It has ended already.
    }
  }

  /// Ends the connection, and logs why unless it has ended already.
  void cut(String reason) {
    if (!closed.getAndSet(true)) {
      LOG.log(Level.WARNING, "closed " + this + ": " + Text.printable(reason));
    }
    close();
  }

  @Override
  public void close() {
    closed.set(true);
    closeQuietly(plain);
  }

  static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException _) {
      // It is of no more use either way.
    }
  }

  String peer() {
    return plain.getInetAddress().getHostAddress() + ":" + plain.getPort();
  }

  @Override
  public String toString() {
    return "the kdb+ connection from " + peer();
  }

  /// Lies under the buffer, and so is asked only when that is empty.
  private final class Incoming extends InputStream {
    private final InputStream source;

    Incoming(InputStream source) {
      this.source = source;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      boolean mustWait = available() == 0 && plain.getInputStream().available() == 0;
      if (mustWait) {
        beforeWaiting.run();
      }
      long start = clock.millis();
      readBy = withinMessage ? start + PATIENCE.toMillis() - stretchMillis : NEVER;
      waiting = mustWait;
      try {
        int read = source.read(bytes, offset, length);
        silent.set(false);
        stretchMillis += clock.millis() - start;
        stretchBytes += read;
        if (stretchBytes >= STRETCH_BYTES) {
          startStretch();
        }
        return read;
      } finally {
        waiting = false;
        readBy = NEVER;
      }
    }

    @Override
    public int available() throws IOException {
      return source.available();
    }
  }
}
