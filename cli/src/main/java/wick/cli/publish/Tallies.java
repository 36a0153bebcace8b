package wick.cli.publish;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import wick.data.Scratch;

/// Counts how often each 64-bit key has come, outside the heap. One thread makes and uses it.
///
/// A slot is a key and its count, and is free while that is zero. A key's top bits choose its slot,
/// so growing reads and writes in order, which suits a file.
@SuppressWarnings("MustBeClosedChecker") // Each arena is closed by the next growth, or by close.
final class Tallies implements AutoCloseable {
  private static final int SLOT_BYTES = Long.BYTES + Integer.BYTES;
  private static final int FIRST_BITS = 12;

  private final long memoryBytes;
  private Arena arena = Arena.ofConfined();
  private int bits = FIRST_BITS;
  private MemorySegment slots = arena.allocate(SLOT_BYTES << FIRST_BITS);
  private long used;

  /// Past `memoryBytes`, the slots are in a mapped temporary file.
  Tallies(long memoryBytes) {
    this.memoryBytes = memoryBytes;
  }

  /// Replaces each key, whose bits must be well mixed, by how often it has now come.
  void count(long[] keys, int count) {
    while (4 * (used + count) > 3L << bits) {
      grow();
    }
    for (int index = 0; index < count; index++) {
      long at = find(keys[index]);
      int before = countAt(slots, at);
      put(at, keys[index], before + 1);
      used += before == 0 ? 1 : 0;
      keys[index] = before + 1L;
    }
  }

  private long find(long key) {
    long at = (key >>> (Long.SIZE - bits)) * SLOT_BYTES;
    while (countAt(slots, at) != 0 && slots.get(JAVA_LONG_UNALIGNED, at) != key) {
      at = at + SLOT_BYTES == slots.byteSize() ? 0 : at + SLOT_BYTES;
    }
    return at;
  }

  private static int countAt(MemorySegment table, long at) {
    return table.get(JAVA_INT_UNALIGNED, at + Long.BYTES);
  }

  private void put(long at, long key, int count) {
    slots.set(JAVA_LONG_UNALIGNED, at, key);
    slots.set(JAVA_INT_UNALIGNED, at + Long.BYTES, count);
  }

  private void grow() {
    MemorySegment old = slots;
    try (Arena _ = arena) {
      arena = Arena.ofConfined();
      long bytes = (long) SLOT_BYTES << ++bits;
      slots = bytes <= memoryBytes ? arena.allocate(bytes) : mapped(bytes);
      for (long at = 0; at < old.byteSize(); at += SLOT_BYTES) {
        if (countAt(old, at) != 0) {
          long key = old.get(JAVA_LONG_UNALIGNED, at);
          put(find(key), key, countAt(old, at));
        }
      }
    }
  }

  /// The file is written out first, since a full disk under a sparse mapping is no plain error.
  private MemorySegment mapped(long bytes) {
    try (Scratch scratch = new Scratch();
        FileChannel file =
            FileChannel.open(
                scratch.newFile(), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer zeros = ByteBuffer.allocateDirect(1 << 16);
      while (file.position() < bytes) {
        file.write(zeros.clear());
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }

  @Override
  public void close() {
    arena.close();
  }
}
