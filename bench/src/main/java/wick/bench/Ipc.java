package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import wick.data.WickException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QEncoder;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;

/// One connection of kdb+ IPC to a server on this machine, for one thread at a time. As [Http]
/// does, it leaves the cores to the server.
final class Ipc implements Closeable {
  private static final int HEADER_BYTES = 8;
  private static final byte ERROR = -128;

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final DataInputStream in;
  private final byte[] buffer = new byte[1 << 16];

  Ipc(int port, String token) throws IOException {
    socket.connect(new InetSocketAddress(Http.HOST, port));
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    send(("bench:" + token + "\3\0").getBytes(UTF_8));
    byte _ = in.readByte();
  }

  static byte[] message(QMessage.Mode mode, Q value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    QEncoder.encode(mode, value).forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }

  /// One system call for each message, as q makes.
  void send(byte[] message) throws IOException {
    socket.getOutputStream().write(message);
  }

  void call(String text, OutputStream value) throws IOException {
    send(message(QMessage.Mode.SYNC, Qs.string(text)));
    receive(value);
  }

  /// Copies the bytes of the next message's value, or throws if that is an error.
  void receive(OutputStream value) throws IOException {
    int left = Integer.reverseBytes((int) in.readLong()) - HEADER_BYTES - 1;
    byte type = in.readByte();
    if (type == ERROR) {
      throw new WickException(
          "the server answered: " + new String(in.readNBytes(left - 1), UTF_8), "see its log");
    }
    value.write(type);
    while (left > 0) {
      int part = Math.min(left, buffer.length);
      in.readFully(buffer, 0, part);
      value.write(buffer, 0, part);
      left -= part;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
