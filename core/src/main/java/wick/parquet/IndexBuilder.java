package wick.parquet;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import wick.data.Schema;

/// Gathers a [PageIndex] from row groups as they are written.
final class IndexBuilder {
  private final IntStream.Builder pagesOfGroup = IntStream.builder();
  private final IntStream.Builder firstRows = IntStream.builder().add(0);
  private final IntStream.Builder tags = IntStream.builder();
  private final IntStream.Builder lengths = IntStream.builder();
  private final IntStream.Builder crcs = IntStream.builder();
  private int rows;

  /// `cuts` is from [Cuts#pages].
  void add(List<Chunk> chunks, int[] cuts) {
    pagesOfGroup.add(cuts.length - 1);
    for (int cut = 1; cut < cuts.length; cut++) {
      rows += cuts[cut] - cuts[cut - 1];
      firstRows.add(rows);
    }
    for (Chunk chunk : chunks) {
      for (Page page : chunk.pages()) {
        tags.add(PageTable.tag(page.kind(), page.header().length));
        lengths.add(page.body().length);
        crcs.add(page.crc());
      }
    }
  }

  PageIndex build(Schema schema, TimeUnit unit) {
    PageTable table = new PageTable(array(tags), array(lengths), array(crcs));
    return new PageIndex(schema, unit, array(pagesOfGroup), array(firstRows), table);
  }

  private static int[] array(IntStream.Builder ints) {
    return ints.build().toArray();
  }
}
