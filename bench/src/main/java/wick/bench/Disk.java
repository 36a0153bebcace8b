package wick.bench;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/// What the disk allows any program that syncs before it answers.
final class Disk {
  private static final int LINE_BYTES = 64;

  private Disk() {}

  /// Times small writes, each with its `fdatasync`. They go into space that is already written,
  /// which is the quickest way.
  static Measurement sync(Path file, int times) throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE, DELETE_ON_CLOSE)) {
      for (int line = 0; line < times; line++) {
        channel.write(ByteBuffer.allocate(LINE_BYTES));
      }
      channel.position(0).force(true);
      ByteBuffer line = ByteBuffer.allocateDirect(LINE_BYTES).put(0, (byte) 1);
      long began = System.nanoTime();
      for (int done = 0; done < times; done++) {
        channel.write(line.clear());
        channel.force(false);
      }
      return new Measurement((System.nanoTime() - began) / 1e9, Double.NaN);
    }
  }
}
