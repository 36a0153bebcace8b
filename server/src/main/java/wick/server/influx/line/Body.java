package wick.server.influx.line;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import wick.data.Words;
import wick.read.text.Swar;

/// The bytes of a request. A newline follows them, at which every scan stops, and then some spare
/// bytes, so that words can be loaded at any place.
final class Body {
  private static final int SPARE_BYTES = 32;
  private static final long BYTE_ORDER_MARK = Words.of("\uFEFF", 0);

  private byte[] bytes = new byte[1 << 12];
  private int length;

  /// Reads to the end of a stream, whose length the caller limits.
  void read(InputStream in) throws IOException {
    length = 0;
    for (int count = 0; count >= 0; ) {
      length += count;
      int room = bytes.length - SPARE_BYTES;
      if (length == room) {
        room += room >> 1;
        bytes = Arrays.copyOf(bytes, room + SPARE_BYTES);
      }
      count = in.read(bytes, length, room - length);
    }
    bytes[length] = '\n';
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  /// Where the first line starts.
  int start() {
    return (Swar.word(bytes, 0) & Swar.firstBytes(3)) == BYTE_ORDER_MARK ? 3 : 0;
  }
}
