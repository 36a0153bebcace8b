package wick.parquet;

/// The kind, place and checksum of everything that Parquet calls a page, in the order of the file.
final class PageTable {
  private static final PageKind[] KINDS = PageKind.values();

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
    return (headerBytes << Byte.SIZE) | kind.ordinal();
  }

  PageKind kind(int entry) {
    return KINDS[tags[entry] & 0xff];
  }

  /// Where the body starts.
  long offset(int entry) {
    return offsets[entry];
  }
}
