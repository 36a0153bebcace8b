package wick.journal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import wick.store.TableName;

/// Each table's entries, in order. Any thread may use it.
final class Index {
  private static final int MOST_HEADINGS = 10_000;

  private final Map<TableName, List<Entry>> tables = new HashMap<>();
  private final Map<ByteBuffer, Heading> headings = new HashMap<>();

  /// Adds the records of a frame, whose bytes are `[0, length)`. One with no heading is filler.
  synchronized void add(long segment, long position, ByteBuffer frame, int length) {
    for (int at = Frames.HEADER_BYTES; at < length; ) {
      byte[] head = new byte[frame.getInt(at)];
      if (head.length == 0) {
        return;
      }
      frame.get(at + Integer.BYTES, head);
      int values = at + 3 * Integer.BYTES + head.length;
      int rows = frame.getInt(values - 2 * Integer.BYTES);
      int bytes = frame.getInt(values - Integer.BYTES);
      at = values + bytes;
      if (headings.size() > MOST_HEADINGS) {
        headings.clear();
      }
      Heading heading = headings.computeIfAbsent(ByteBuffer.wrap(head), _ -> Heading.decode(head));
      List<Entry> entries = tables.computeIfAbsent(heading.table(), _ -> new ArrayList<>());
      long before =
          entries.isEmpty() ? 0 : entries.getLast().rowsBefore() + entries.getLast().rows();
      entries.add(
          new Entry(
              heading,
              rows,
              segment,
              position + values,
              bytes,
              Frames.checksum(frame, values, at),
              before));
    }
  }

  synchronized <T> T read(TableName table, Function<List<Entry>, T> reader) {
    return reader.apply(tables.getOrDefault(table, List.of()));
  }

  synchronized List<TableName> tables() {
    return List.copyOf(tables.keySet());
  }

  synchronized void forget(TableName table, long position) {
    List<Entry> entries = tables.get(table);
    if (entries != null) {
      Entry.upTo(entries, position).clear();
      if (entries.isEmpty()) {
        tables.remove(table);
      }
    }
  }

  synchronized void forgetAll(long position) {
    tables().forEach(table -> forget(table, position));
  }

  /// The position of the earliest entry, or else `otherwise`.
  synchronized long first(long otherwise) {
    return tables.values().stream()
        .mapToLong(entries -> entries.getFirst().position())
        .min()
        .orElse(otherwise);
  }
}
