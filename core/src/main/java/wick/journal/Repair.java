package wick.journal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import wick.data.Text;
import wick.store.Disk;

/// Covers each damaged stretch of the journal with a frame of filler, and keeps a copy of it.
record Repair(Disk disk, Segments segments) {
  List<String> run() throws IOException {
    List<String> notes = new ArrayList<>();
    List<Long> starts = segments.starts();
    for (int at = 0; at < starts.size(); at++) {
      repair(starts.get(at), at + 1 < starts.size() ? starts.get(at + 1) : -1, notes);
    }
    return notes;
  }

  /// @param end where the next segment starts, or -1
  private void repair(long start, long end, List<String> notes) throws IOException {
    try (SegmentReader file = new SegmentReader(segments, start)) {
      for (long position = start; position != end; ) {
        ByteBuffer frame = file.frameAt(position);
        if (frame != null && frame.limit() > Frames.HEADER_BYTES) {
          position += frame.limit();
          continue;
        }
        long next = file.nextFrame(position);
        next = next < 0 ? end : next;
        if (next < 0) {
          return;
        }
        Path copy = segments.folder().resolve("damaged-" + HexFormat.of().toHexDigits(position));
        setAside(start, copy);
        cover(start, position, Math.toIntExact(next - position));
        notes.add(
            Text.format(
                "Gave up %s of the journal, from byte %,d of the file that is kept as %s.",
                Text.count(next - position, "byte"), position - start, copy));
        position = next;
      }
    }
  }

  private void setAside(long start, Path copy) throws IOException {
    disk.delete(copy);
    try (OutputStream out = disk.create(copy)) {
      Files.copy(segments.path(start), out);
    }
    disk.sync(copy);
    disk.sync(segments.folder());
  }

  private void cover(long start, long position, int bytes) throws IOException {
    List<ByteBuffer> filler = List.of(ByteBuffer.allocate(bytes - Frames.HEADER_BYTES));
    ByteBuffer frame =
        Frames.encode(position, filler, ByteBuffer.allocate(bytes + Frames.HEADER_BYTES));
    try (Disk.Overwriting file = disk.overwrite(segments.path(start))) {
      file.writeAndSync(frame.limit(bytes), position - start);
    }
  }
}
