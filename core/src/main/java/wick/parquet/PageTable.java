package wick.parquet;

import java.util.List;

/// The kind, place and checksum of everything that Parquet calls a page, in the order of the file.
final class PageTable {
  /// A tag stores a place in this list, so a new kind goes last.
  private static final List<PageKind> KINDS =
      List.of(PageKind.DICTIONARY, PageKind.IDS, PageKind.PLAIN, PageKind.DELTAS);

  final int[] tags;

  /// Of the compressed bodies, as are the checksums.
  final int[] lengths;

  final int[] crcs;
  private final long[] offsets;

  PageTable(int[] tags, int[] lengths, int[] crcs) {
    this.tags = tags;
    this.lengths = lengths;
    this.crcs = crcs;
    this.offsets = new long[tags.length];
    long end = FileBuilder.FIRST_PAGE_OFFSET;
    for (int entry = 0; entry < tags.length; entry++) {
      offsets[entry] = end + (tags[entry] >>> Byte.SIZE);
      end = offsets[entry] + lengths[entry];
    }
  }

  static int tag(PageKind kind, int headerBytes) {
    return (headerBytes << Byte.SIZE) | KINDS.indexOf(kind);
  }

  PageKind kind(int entry) {
    return KINDS.get(tags[entry] & 0xff);
  }

  /// Where the body starts.
  long offset(int entry) {
    return offsets[entry];
  }
}
