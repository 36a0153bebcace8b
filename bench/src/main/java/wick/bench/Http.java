package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.stream.Stream;
import wick.data.WickException;

/// One kept-alive connection to a server on this machine, for one thread at a time.
///
/// The client shares the cores with the server that is timed, so it does the least that HTTP/1.1
/// allows, and all on the calling thread.
final class Http implements Closeable {
  static final InetAddress HOST = InetAddress.ofLiteral("127.0.0.1");

  private static final String LENGTH = "content-length:";
  private static final String CHUNKED = "transfer-encoding: chunked";

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final String headers;
  private final OutputStream out;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;

  /// @param headers are sent with every request
  Http(int port, String... headers) throws IOException {
    socket.connect(new InetSocketAddress(HOST, port));
    socket.setTcpNoDelay(true);
    this.headers =
        Stream.concat(Stream.of("Host: localhost:" + port), Stream.of(headers))
            .collect(joining("\r\n", " HTTP/1.1\r\n", "\r\n"));
    this.out = new BufferedOutputStream(socket.getOutputStream());
    this.in = socket.getInputStream();
  }

  void get(String target, OutputStream reply) throws IOException {
    out.write(("GET " + target + headers + "\r\n").getBytes(UTF_8));
    out.flush();
    int status = status();
    if (status != 200) {
      throw refused(status, target);
    }
    receive(reply);
  }

  /// Returns false if the server is too busy, and so wants it again.
  boolean post(String target, byte[] body) throws IOException {
    send(target, body);
    int status = status();
    if (status != 204 && status != 503) {
      throw refused(status, target);
    }
    receive(OutputStream.nullOutputStream());
    return status == 204;
  }

  /// Posts a query.
  void ask(String target, byte[] body, OutputStream reply) throws IOException {
    send(target, body);
    int status = status();
    if (status != 200) {
      throw refused(status, target);
    }
    receive(reply);
  }

  private void send(String target, byte[] body) throws IOException {
    out.write(
        ("POST " + target + headers + "Content-Length: " + body.length + "\r\n\r\n")
            .getBytes(UTF_8));
    out.write(body);
    out.flush();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private int status() throws IOException {
    return Integer.parseInt(line().split(" ", 3)[1]);
  }

  private WickException refused(int status, String target) throws IOException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    receive(said);
    return new WickException(
        "a server answered " + status + ": " + said.toString(UTF_8), "check the request " + target);
  }

  /// Reads all that follows the status line.
  private void receive(OutputStream body) throws IOException {
    long length = 0;
    boolean isChunked = false;
    for (String header = line(); !header.isEmpty(); header = line()) {
      isChunked |= header.equalsIgnoreCase(CHUNKED);
      if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
        length = Long.parseLong(header.substring(LENGTH.length()).strip());
      }
    }
    if (!isChunked) {
      copy(length, body);
      return;
    }
    do {
      length = Long.parseLong(line(), 16);
      copy(length, body);
      String _ = line();
    } while (length > 0);
  }

  private void copy(long length, OutputStream body) throws IOException {
    for (long left = length; left > 0; ) {
      int part = (int) Math.min(left, available());
      body.write(buffer, position, part);
      position += part;
      left -= part;
    }
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    while (available() > 0 && buffer[position++] != '\n') {
      line.append((char) buffer[position - 1]);
    }
    return line.toString().strip();
  }

  /// Waits for at least one byte.
  private int available() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
      if (limit == 0) {
        throw new EOFException("the server closed the connection");
      }
    }
    return limit - position;
  }
}
