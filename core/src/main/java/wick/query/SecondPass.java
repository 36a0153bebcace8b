package wick.query;

import java.util.List;
import wick.data.Batch;
import wick.data.LongColumn;
import wick.read.Sink;
import wick.sort.Sorter;
import wick.sort.Ties;

/// Sends rows to the target, except those in an overlap, which it sets aside with their ties.
final class SecondPass implements Sink {
  private final Target.Lane lane;
  private final Sorter.Lane aside;
  private final Overlaps overlaps;
  private final int[] fileRanks;

  SecondPass(Target.Lane lane, Sorter.Lane aside, Overlaps overlaps, int[] fileRanks) {
    this.lane = lane;
    this.aside = aside;
    this.overlaps = overlaps;
    this.fileRanks = fileRanks;
  }

  @Override
  public void accept(int file, int order, Batch batch) {
    Batch outside =
        overlaps.involves(file) ? RowTest.filter(batch, List.of(overlaps.test(false))) : batch;
    if (outside.rows() < batch.rows()) {
      Batch inside =
          outside.rows() == 0 ? batch : RowTest.filter(batch, List.of(overlaps.test(true)));
      aside.add(
          inside.with(
              Ties.COLUMN, LongColumn.filled(inside.rows(), Ties.of(fileRanks[file], order))));
    }
    lane.add(outside, order);
  }

  @Override
  public void finish() {
    lane.finish();
    aside.finish();
  }
}
