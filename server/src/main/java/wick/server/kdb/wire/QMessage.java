package wick.server.kdb.wire;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.TooLargeException;

/// A message that is being read: first its header, which tells what the rest will cost.
///
/// ```text
/// little-endian: 1 | mode: 1 | compressed: 1 | 0 | length: 4 | if compressed, the original's: 4
/// ```
public final class QMessage {
  /// Of a message that is received, both as it comes and once it is decompressed.
  public static final int MOST_BYTES = 64 << 20;

  static final int HEADER_BYTES = 8;

  /// Whether a message is answered, or is an answer.
  public enum Mode {
    ASYNC(0),
    SYNC(1),
    RESPONSE(2);

    private final int code;

    Mode(int code) {
      this.code = code;
    }

    byte code() {
      return (byte) code;
    }
  }

  private static final List<Mode> MODES = List.of(Mode.values());

  private final Mode mode;
  private final ByteOrder order;
  private final boolean compressed;
  private final int length;
  private final int plainLength;

  /// As much as has been read.
  private byte[] bytes;

  private QMessage(byte[] header, InputStream in) throws IOException {
    if ((header[0] & ~1) != 0
        || (header[2] & ~1) != 0
        || header[3] != 0
        || header[1] < 0
        || header[1] >= MODES.size()) {
      throw new MalformedException("a message has no header of kdb+ IPC");
    }
    bytes = header;
    order = header[0] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    mode = MODES.get(header[1]);
    compressed = header[2] == 1;
    length = lengthAt(Integer.BYTES, compressed ? Decompressor.START : HEADER_BYTES);
    if (compressed) {
      readUpTo(Decompressor.START, in);
    }
    plainLength = compressed ? lengthAt(HEADER_BYTES, HEADER_BYTES) : length;
  }

  /// Reads a header, or gives null at the end of the stream.
  public static @Nullable QMessage start(InputStream in) throws IOException {
    byte[] header = new byte[HEADER_BYTES];
    int read = in.readNBytes(header, 0, HEADER_BYTES);
    if (read > 0 && read < HEADER_BYTES) {
      throw cutShort();
    }
    return read == 0 ? null : new QMessage(header, in);
  }

  private int lengthAt(int place, int headerBytes) {
    int stated = ByteBuffer.wrap(bytes).order(order).getInt(place);
    if (stated <= headerBytes) {
      throw new MalformedException("a message has the length " + stated);
    }
    return stated;
  }

  public Mode mode() {
    return mode;
  }

  /// Its bytes as it comes or once it is decompressed, whichever are more.
  public int size() {
    return Math.max(length, plainLength);
  }

  /// The message as it came. Of one that is too large, only the header.
  public byte[] bytes() {
    return bytes;
  }

  /// Reads the rest.
  ///
  /// @throws TooLargeException past a limit, with the stream at the next message
  public Q read(InputStream in, SymbolCache symbols) throws IOException {
    if (size() > MOST_BYTES) {
      in.skipNBytes(length - bytes.length);
      throw new TooLargeException(
          Text.format(
              "the message has %,d bytes, and the limit is %d MiB", size(), MOST_BYTES >> 20));
    }
    readUpTo(length, in);
    byte[] plain = compressed ? Decompressor.expand(bytes, plainLength) : bytes;
    return new QDecoder(plain, order, symbols).read();
  }

  private void readUpTo(int end, InputStream in) throws IOException {
    int start = bytes.length;
    bytes = Arrays.copyOf(bytes, end);
    if (in.readNBytes(bytes, start, end - start) < end - start) {
      throw cutShort();
    }
  }

  private static EOFException cutShort() {
    return new EOFException("the stream ends within a message");
  }
}
