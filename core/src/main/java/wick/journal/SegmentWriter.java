package wick.journal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import wick.store.Disk;

/// Puts frames into segments, and makes and removes those. One thread writes, and another may trim.
///
/// A sync is twice as quick where the file's blocks have been written before. So a segment is full
/// of zeros from the start, which also meets a full disk before any frame does, and is used again.
final class SegmentWriter implements Closeable {
  private static final int FIRST_BYTES = 256 << 10;
  private static final int USUAL_BYTES = 16 << 20;
  private static final int MOST_SPARES = 4;
  private static final String SPARE = "spare-";

  private final Disk disk;
  private final Segments segments;
  private final Queue<Path> spares = new ConcurrentLinkedQueue<>();

  /// The segment in use, whose size is 0 before the first.
  private long start;

  private long size;
  private Disk.@Nullable Overwriting file;

  SegmentWriter(Disk disk, Segments segments) throws IOException {
    this.disk = disk;
    this.segments = segments;
    disk.ensureFolder(segments.folder());
    deleteSpares();
    // The last writer may have been killed before a sync.
    for (long earlier : segments.starts()) {
      disk.sync(segments.path(earlier));
    }
    disk.sync(segments.folder());
    disk.sync(requireNonNull(segments.folder().getParent()));
  }

  /// Makes sure of room for so many bytes at `position`, where the journal ends.
  void reserve(long position, long bytes) throws IOException {
    if (position - start + bytes <= size) {
      return;
    }
    long wanted = Math.max(bytes, Math.clamp(4 * size, FIRST_BYTES, USUAL_BYTES));
    // Once the next segment may have its name, this one takes no more frames.
    size = Math.min(size, position - start);
    closeFile();
    Path next = wanted == USUAL_BYTES ? spares.poll() : null;
    try {
      if (next == null) {
        next = segments.folder().resolve(SPARE + "new");
        fillWithZeros(next, wanted);
      }
      try (Disk.Overwriting fresh = disk.overwrite(next)) {
        fresh.writeAndSync(Frames.endMark(position), 0);
      }
      disk.rename(next, segments.path(position));
    } catch (IOException e) {
      disk.delete(requireNonNull(next));
      throw e;
    }
    disk.sync(segments.folder());
    start = position;
    size = wanted;
  }

  private void fillWithZeros(Path path, long bytes) throws IOException {
    byte[] zeros = new byte[FIRST_BYTES];
    try (OutputStream out = disk.create(path)) {
      for (long left = bytes; left > 0; left -= zeros.length) {
        out.write(zeros, 0, (int) Math.min(left, zeros.length));
      }
    }
    disk.sync(path);
  }

  /// Writes into room that has been reserved, and returns the start of the segment.
  long write(long position, ByteBuffer frame) throws IOException {
    try {
      file = file == null ? disk.overwrite(segments.path(start)) : file;
      file.writeAndSync(frame, position - start);
      return start;
    } catch (IOException e) {
      closeFile();
      throw e;
    }
  }

  /// Removes the segments that end at or before `position`, though never the last.
  void trim(long position) throws IOException {
    List<Long> starts = segments.starts();
    for (int at = 0; at + 1 < starts.size() && starts.get(at + 1) <= position; at++) {
      Path old = segments.path(starts.get(at));
      if (spares.size() < MOST_SPARES && Files.size(old) == USUAL_BYTES) {
        Path spare = old.resolveSibling(SPARE + starts.get(at));
        disk.rename(old, spare);
        disk.sync(segments.folder());
        spares.add(spare);
      } else {
        delete(old);
      }
    }
  }

  void deleteAll() throws IOException {
    for (long each : segments.starts()) {
      delete(segments.path(each));
    }
  }

  /// Each is synced, so that a power cut leaves no gap between the others.
  private void delete(Path segment) throws IOException {
    disk.delete(segment);
    disk.sync(segments.folder());
  }

  private void deleteSpares() throws IOException {
    for (Path path : Disk.list(segments.folder())) {
      if (path.getFileName().toString().startsWith(SPARE)) {
        disk.delete(path);
      }
    }
  }

  private void closeFile() {
    IOUtils.closeQuietly(file);
    file = null;
  }

  @Override
  public void close() throws IOException {
    closeFile();
    deleteSpares();
  }
}
