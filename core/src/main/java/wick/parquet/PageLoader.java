package wick.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/// Reads the body of a page, checks it and decompresses it.
final class PageLoader implements AutoCloseable {
  private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
  private final CRC32 crc = new CRC32();
  private ByteBuffer packed = ByteBuffer.allocate(0);

  /// Gives a little-endian buffer whose array has a word to spare: `old`, if that has the room.
  @SuppressWarnings("ByteBufferBackingArray") // Every buffer here has an array to itself.
  ByteBuffer load(FileBytes file, PageTable table, int entry, ByteBuffer old) throws IOException {
    long offset = table.offset(entry);
    int length = table.lengths[entry];
    packed = withRoom(packed, length);
    while (packed.hasRemaining()) {
      if (file.read(packed, offset + packed.position()) < 0) {
        throw new IOException("the file ends before its page at byte " + offset + " does");
      }
    }
    crc.reset();
    crc.update(packed.array(), 0, length);
    if ((int) crc.getValue() != table.crcs[entry]) {
      throw new IOException("the page at byte " + offset + " does not match its checksum");
    }
    int size = (int) Zstd.getFrameContentSize(packed.array(), 0, length);
    ByteBuffer body = withRoom(old, size);
    zstd.decompressByteArray(body.array(), 0, size, packed.array(), 0, length);
    return body;
  }

  private static ByteBuffer withRoom(ByteBuffer old, int length) {
    int needed = length + Long.BYTES;
    ByteBuffer buffer = old.capacity() < needed ? ByteBuffer.allocate(needed + needed / 4) : old;
    return buffer.clear().limit(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() {
    zstd.close();
  }
}
