package wick.data;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Keeps rows for later: in memory up to a budget, then in a temporary file. Thread-safe.
public final class Spill implements AutoCloseable {
  /// Where some rows are kept: in `memory`, or else at `position` in the file.
  public record Page(@Nullable Batch memory, long position, int bytes) {}

  private final AtomicLong memoryLeft;
  private final AtomicLong fileBytes = new AtomicLong();
  private final Queue<ByteBuffer> spareBuffers = new ConcurrentLinkedQueue<>();
  private final Scratch scratch = new Scratch();
  private @Nullable FileChannel file;

  public Spill(long memoryBytes) {
    memoryLeft = new AtomicLong(memoryBytes);
  }

  /// Keeps rows `[from, to)`, of which there is at least one.
  public Page put(Batch batch, int from, int to) {
    int mostBytes = Math.toIntExact(batch.encodedBytes(from, to));
    if (memoryLeft.addAndGet(-mostBytes) >= 0) {
      Batch copy = batch.emptyCopy();
      copy.append(batch, from, to);
      return new Page(copy, 0, 0);
    }
    ByteBuffer buffer = borrow(mostBytes);
    try {
      batch.encode(from, to, buffer);
      int bytes = buffer.flip().remaining();
      long position = fileBytes.getAndAdd(bytes);
      FileChannel channel = file();
      while (buffer.hasRemaining()) {
        channel.write(buffer, position + buffer.position());
      }
      return new Page(null, position, bytes);
    } catch (IOException e) {
      throw Scratch.failure(e);
    } finally {
      spareBuffers.add(buffer);
    }
  }

  /// Appends the page's rows to `into`.
  public void read(Page page, Batch into) {
    Batch memory = page.memory();
    if (memory != null) {
      into.append(memory, 0, memory.rows());
      return;
    }
    ByteBuffer buffer = borrow(page.bytes());
    try {
      while (buffer.hasRemaining()) {
        if (file().read(buffer, page.position() + buffer.position()) < 0) {
          throw new EOFException("it was cut short");
        }
      }
      into.decode(buffer.flip());
    } catch (IOException e) {
      throw Scratch.failure(e);
    } finally {
      spareBuffers.add(buffer);
    }
  }

  private ByteBuffer borrow(int bytes) {
    ByteBuffer buffer = spareBuffers.poll();
    if (buffer == null || buffer.capacity() < bytes) {
      buffer = ByteBuffer.allocate(Math.max(bytes, bytes + bytes / 2));
    }
    return buffer.order(ByteOrder.nativeOrder()).clear().limit(bytes);
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      // On Unix this unlinks the file at once, so not even a kill leaves it behind.
      file =
          FileChannel.open(
              scratch.newFile(),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  @Override
  public synchronized void close() {
    try (scratch) {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }
}
