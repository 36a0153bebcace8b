package wick.read.archive;

import java.io.IOException;
import java.io.InputStream;

/// An input stream that only has to implement reading into an array.
abstract class BulkStream extends InputStream {
  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }
}
