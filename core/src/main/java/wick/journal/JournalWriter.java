package wick.journal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import wick.store.Disk;
import wick.store.TableName;

/// Appends to the journal. Any thread may.
///
/// The first writer to find the disk idle syncs its records with all that have gathered, and then
/// hands that job to the first of those that came meanwhile.
public final class JournalWriter implements Closeable {
  private static final int BUFFER_BYTES = 4 << 20;

  private final SegmentWriter files;
  private final Index index;
  private final Runnable release;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);

  /// The first is writing, and the others wait.
  private final Deque<Waiter> waiters = new ArrayDeque<>();

  private final LongAdder syncs = new LongAdder();
  private volatile long end;

  /// A frame whose write failed. Another process may have read it, so it must get its place yet.
  private @Nullable ByteBuffer unsure;

  private static final class Waiter {
    final Thread thread = Thread.currentThread();
    final List<ByteBuffer> records;
    volatile boolean leads;
    volatile boolean isDone;
    @Nullable IOException failure;

    Waiter(List<ByteBuffer> records) {
      this.records = records;
    }
  }

  JournalWriter(Disk disk, Segments segments, Index index, long end, long least, Runnable release)
      throws IOException {
    this.files = new SegmentWriter(disk, segments);
    this.index = index;
    this.release = release;
    this.end = Math.max(end, least);
    if (end < least) {
      index.forgetAll(end);
      files.deleteAll();
    }
  }

  /// Returns once the records are on disk, and can be read. All are kept, or none. After any
  /// failure but an [UnsyncedException], it is none.
  public void append(List<ByteBuffer> records) throws IOException {
    Waiter own = new Waiter(records);
    synchronized (waiters) {
      own.leads = waiters.isEmpty();
      waiters.add(own);
    }
    boolean interrupted = Thread.interrupted();
    while (!own.leads && !own.isDone) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (own.leads) {
      lead();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (own.failure != null) {
      throw own.failure;
    }
  }

  private void lead() {
    List<ByteBuffer> records = new ArrayList<>();
    List<Waiter> group = new ArrayList<>();
    synchronized (waiters) {
      long bytes = Frames.HEADER_BYTES;
      for (Waiter waiter : waiters) {
        bytes += Frames.bytesFor(waiter.records);
        if (bytes > BUFFER_BYTES && !group.isEmpty()) {
          break;
        }
        group.add(waiter);
        records.addAll(waiter.records);
      }
    }
    try {
      write(records);
      finish(group, null);
    } catch (IOException e) {
      finish(group, e);
    } catch (RuntimeException | Error e) {
      finish(group, new UnsyncedException(e));
      throw e;
    }
  }

  private void finish(List<Waiter> group, @Nullable IOException failure) {
    Waiter next;
    synchronized (waiters) {
      group.forEach(_ -> waiters.removeFirst());
      next = waiters.peekFirst();
    }
    if (next != null) {
      next.leads = true;
      LockSupport.unpark(next.thread);
    }
    for (Waiter waiter : group.subList(1, group.size())) {
      waiter.failure = failure;
      waiter.isDone = true;
      LockSupport.unpark(waiter.thread);
    }
    group.getFirst().failure = failure;
  }

  private void write(List<ByteBuffer> records) throws IOException {
    if (unsure != null) {
      put(unsure);
    }
    int bytes = Math.toIntExact(Frames.bytesFor(records));
    files.reserve(end, bytes);
    ByteBuffer frame =
        Frames.encode(end, records, bytes <= BUFFER_BYTES ? buffer : ByteBuffer.allocate(bytes));
    try {
      put(frame);
    } catch (IOException e) {
      throw new UnsyncedException(e);
    }
  }

  private void put(ByteBuffer frame) throws IOException {
    unsure = frame;
    long position = end;
    long segment = files.write(position, frame);
    unsure = null;
    syncs.increment();
    int length = frame.limit() - Frames.HEADER_BYTES;
    index.add(segment, position, frame, length);
    end = position + length;
  }

  /// Says that nobody needs a table's entries up to `position` any more.
  public void forget(TableName table, long position) {
    index.forget(table, position);
  }

  /// Frees the segments that have no entry left. For one thread at a time.
  public void trim() throws IOException {
    files.trim(index.first(end));
  }

  /// Where the next frame goes.
  public long end() {
    return end;
  }

  /// From the earliest entry that is still needed to the end.
  public long bytes() {
    long first = index.first(end);
    return Math.max(0, end - first);
  }

  public long syncs() {
    return syncs.sum();
  }

  /// Comes after the last append. It leaves no file if there is no entry left.
  @Override
  public void close() throws IOException {
    try (files) {
      if (index.tables().isEmpty()) {
        files.deleteAll();
      }
    } finally {
      release.run();
    }
  }
}
