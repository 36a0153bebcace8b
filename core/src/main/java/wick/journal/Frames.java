package wick.journal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32C;

/// The unit of a sync: the records of all writers that were waiting. Little-endian:
///
/// ```
/// frame:  CRC-32C of the rest: 4 | position: 8 | records' length: 4 | record...
/// ```
///
/// A frame of no records marks the end, and the next frame is written over it. Each frame names its
/// own position, so what an earlier use of the file has left never passes for one.
final class Frames {
  static final int HEADER_BYTES = 16;
  static final int POSITION_AT = 4;
  private static final int LENGTH_AT = 12;

  private Frames() {}

  /// The room that a frame and the end mark after it take.
  static long bytesFor(List<ByteBuffer> records) {
    long bytes = 2 * HEADER_BYTES;
    for (ByteBuffer record : records) {
      bytes += record.remaining();
    }
    return bytes;
  }

  /// Fills `out` with a frame and an end mark or, for no records, with the mark alone.
  static ByteBuffer encode(long position, List<ByteBuffer> records, ByteBuffer out) {
    out.clear().order(ByteOrder.LITTLE_ENDIAN);
    if (!records.isEmpty()) {
      put(position, records, out);
    }
    put(position + out.position(), List.of(), out);
    return out.flip();
  }

  static ByteBuffer endMark(long position) {
    return encode(position, List.of(), ByteBuffer.allocate(HEADER_BYTES));
  }

  private static void put(long position, List<ByteBuffer> records, ByteBuffer out) {
    int start = out.position();
    out.putInt(0).putLong(position).putInt(0);
    records.forEach(record -> out.put(record.duplicate()));
    out.putInt(start + LENGTH_AT, out.position() - start - HEADER_BYTES);
    out.putInt(start, checksum(out, start + POSITION_AT, out.position()));
  }

  /// The length of the records, or a negative number if this is not the header for `position`.
  static int recordBytes(ByteBuffer header, long position) {
    return header.getLong(POSITION_AT) == position ? header.getInt(LENGTH_AT) : -1;
  }

  static boolean isIntact(ByteBuffer frame) {
    return frame.getInt(0) == checksum(frame, POSITION_AT, frame.limit());
  }

  static int checksum(ByteBuffer bytes, int from, int to) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.slice(from, to - from));
    return (int) crc.getValue();
  }
}
