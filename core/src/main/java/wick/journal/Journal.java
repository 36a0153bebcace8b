package wick.journal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.DiskException;
import wick.data.WickException;
import wick.store.Store;
import wick.store.TableName;

/// The writes that are in a store's journal. Any thread may use it, in any process.
///
/// Entries that have been flushed may vanish at any moment. So list a table's entries first, and
/// then ask the catalog how far it has been flushed.
public final class Journal {
  private static final long NONE = -1;

  private final Store store;
  private final Segments segments;
  private final Index index = new Index();

  /// How far the files have been read.
  private long segment = NONE;

  private long position;

  /// While this process is the writer, it keeps the index itself.
  private volatile boolean isOwned;

  public Journal(Store store) {
    this.store = store;
    this.segments = new Segments(store.folder().journal());
  }

  /// The tables that have entries, flushed or not.
  public List<TableName> tables() {
    catchUp();
    return index.tables();
  }

  /// A table's entries that end after `position`, in order.
  public List<Entry> entries(TableName table, long after) {
    return about(table, after, List::copyOf);
  }

  /// What `reader` makes of them. It must be quick, and not keep the list.
  public <T> T about(TableName table, long after, Function<List<Entry>, T> reader) {
    catchUp();
    return index.read(table, entries -> reader.apply(Entry.after(entries, after)));
  }

  /// Gives the rows of each entry to `reader`, which may not keep the batch.
  public void read(List<Entry> entries, Dictionary symbols, BiConsumer<Entry, Batch> reader) {
    RecordDecoder decoder = new RecordDecoder(symbols);
    for (int next = 0; next < entries.size(); ) {
      try (SegmentReader file = new SegmentReader(segments, entries.get(next).segment())) {
        for (; next < entries.size() && entries.get(next).segment() == file.start(); next++) {
          Entry entry = entries.get(next);
          ByteBuffer values = file.read(entry.position(), entry.bytes());
          if (Frames.checksum(values, 0, entry.bytes()) != entry.checksum()) {
            throw segments.damaged(entry.segment(), entry.position());
          }
          reader.accept(entry, decoder.decode(entry.heading().columns(), values));
        }
      } catch (IOException e) {
        throw cannotRead(e);
      }
    }
  }

  /// Makes sure that an entry is on disk. Another process's may be seen before it is.
  public void sync(Entry entry) {
    try {
      if (!isOwned) {
        store.disk().sync(segments.path(entry.segment()));
      }
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
  }

  private void catchUp() {
    if (!isOwned) {
      readOn();
    }
  }

  private synchronized void readOn() {
    try {
      while (!isOwned && enter()) {
        try (SegmentReader file = new SegmentReader(segments, segment)) {
          if (readToEnd(file)) {
            return;
          }
        } catch (FileNotFoundException e) {
          if (segments.has(segment)) {
            throw e;
          }
        }
      }
    } catch (IOException e) {
      throw cannotRead(e);
    }
  }

  /// Starts afresh if the segment that was being read has gone. False if there is none.
  private boolean enter() throws IOException {
    if (segment == NONE || !segments.has(segment)) {
      index.forgetAll(Long.MAX_VALUE);
      List<Long> starts = segments.starts();
      segment = starts.isEmpty() ? NONE : starts.getFirst();
      position = Math.max(segment, 0);
    }
    return segment != NONE;
  }

  /// Returns whether the journal ends in this segment.
  private boolean readToEnd(SegmentReader file) throws IOException {
    ByteBuffer frame = file.frameAt(position);
    for (; frame != null && frame.limit() > Frames.HEADER_BYTES; frame = file.frameAt(position)) {
      index.add(segment, position, frame, frame.limit());
      position += frame.limit();
    }
    List<Long> starts = segments.starts();
    index.forgetAll(starts.isEmpty() ? Long.MAX_VALUE : starts.getFirst());
    if (position != segment && starts.contains(position)) {
      segment = position;
      return false;
    }
    if (starts.isEmpty()
        || (starts.getLast() == segment && (frame != null || file.nextFrame(position) < 0))) {
      return !starts.isEmpty();
    }
    // Something comes later. Either the writer has gone on meanwhile, or a frame is lost.
    frame = file.frameAt(position);
    boolean wentOn = frame != null && frame.limit() > Frames.HEADER_BYTES;
    if (!wentOn && segments.has(segment) && (position == segment || !segments.has(position))) {
      throw segments.damaged(segment, position);
    }
    return false;
  }

  /// Starts to append. The caller holds [Store#tryToOwnJournal], and has flushed every entry unless
  /// [#end] is at least `least`.
  public synchronized JournalWriter own(long least) throws IOException {
    readOn();
    JournalWriter writer =
        new JournalWriter(store.disk(), segments, index, position, least, this::disown);
    isOwned = true;
    return writer;
  }

  private synchronized void disown() {
    segment = NONE;
    isOwned = false;
  }

  /// Where the files end.
  public synchronized long end() {
    readOn();
    return position;
  }

  /// Makes a damaged journal readable, and gives a sentence for each stretch that was lost. The
  /// caller holds [Store#tryToOwnJournal].
  public List<String> repair() throws IOException {
    return new Repair(store.disk(), segments).run();
  }

  private WickException cannotRead(IOException cause) {
    return new DiskException(
        WickException.io(
            "cannot read the journal " + segments.folder(),
            cause,
            "check its permissions, and the disk"));
  }
}
