package wick.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.testing.Seeds.pick;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;
import wick.testing.Seeds;
import wick.testing.Values;

class SorterTest {
  private static final Schema SCHEMA =
      Schema.of(
          new Field("time", Type.TIME),
          new Field("sym", Type.SYMBOL),
          new Field("tie", Type.INTEGER),
          new Field("note", Type.TEXT));
  private static final Comparator<List<Object>> BY_TIME =
      Comparator.comparing(row -> (Long) row.get(0));
  private static final Comparator<List<Object>> BY_SYMBOL =
      Comparator.comparing(row -> (String) row.get(1));

  @Test
  void rowsComeAsAStableSortGivesThemWhateverTheLanesAndMemory() {
    Seeds.each(
        40,
        random -> {
          Order order = pick(random, Order.values());
          long limit = random.nextInt(4) == 0 ? random.nextInt(2_000) : Long.MAX_VALUE;
          Resources resources = Seeds.resources(random);
          Batch template = Batch.empty(SCHEMA, new Dictionary());
          List<Batch> batches = batches(random, template, pick(random, 0, 1, 10, 10, 120));
          List<List<Object>> expected = Values.of(Rows.of(SCHEMA, TimeUnit.NANOSECONDS, batches));
          expected.sort(
              order == Order.SYM
                  ? BY_SYMBOL.thenComparing(BY_TIME)
                  : BY_TIME.thenComparing(BY_SYMBOL));
          Collections.rotate(batches, random.nextInt(3));

          try (Sorter sorter =
              new Sorter(template, new SortKey(order, "sym", "time", "tie"), limit, resources)) {
            List<Sorter.Lane> lanes =
                Stream.generate(sorter::lane).limit(resources.threads()).toList();
            batches.forEach(batch -> lanes.get(random.nextInt(lanes.size())).add(batch));
            lanes.forEach(Sorter.Lane::finish);

            Values.assertSame(
                Values.of(sorter.sorted()).stream().limit(limit).toList(),
                expected.stream().limit(limit).toList());
          }
        });
  }

  @Test
  void aBatchWithLateRowsKeepsItsTiesInOrder() {
    Seeds.each(
        100,
        random -> {
          Batch all = Batch.empty(SCHEMA, new Dictionary());
          batches(random, all, 5).forEach(batch -> all.append(batch, 0, batch.rows()));
          int[] order = Sorter.order(all, new SortKey(Order.SYM, "sym", "time", null));

          assertThat(order == null ? Batch.allRows(all.rows()) : order)
              .isEqualTo(
                  IntStream.range(0, all.rows())
                      .boxed()
                      .sorted(Comparator.comparing(all::row, BY_SYMBOL.thenComparing(BY_TIME)))
                      .mapToInt(row -> row)
                      .toArray());
        });
  }

  /// Times run from all equal to the whole range, in order or not. Each batch has its own tie.
  private static List<Batch> batches(Random random, Batch template, int count) {
    long reach = pick(random, 1L, 20L, Times.DAY, Times.MAX);
    int symbols = pick(random, 1, 3, 3_000);
    boolean rising = random.nextBoolean();
    int lateness = pick(random, 1, 2, 5, 200);
    List<Batch> batches = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      Batch batch = template.emptyCopy();
      batch.resize(random.nextInt(800));
      SymbolColumn column = batch.symbols("sym");
      for (int row = 0; row < batch.rows(); row++) {
        batch.longs("time")[row] =
            rising
                ? index * 99L + row / 9 - random.nextInt(lateness)
                : random.nextLong(1 - reach, reach);
        column.codes()[row] = column.dictionary().code("S" + random.nextInt(symbols));
        batch.longs("tie")[row] = index - 5L;
        ((TextColumn) batch.column("note")).set(row, row == 0 ? "" : Integer.toString(row));
      }
      batches.add(batch);
    }
    return batches;
  }
}
