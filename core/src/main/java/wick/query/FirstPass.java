package wick.query;

import java.util.List;
import java.util.Queue;
import wick.data.Batch;
import wick.data.Names;
import wick.data.Spans;
import wick.read.Sink;

/// Sends every row to the target, and notes the span of each symbol in each file.
final class FirstPass implements Sink {
  private final Target.Lane lane;
  private final List<Queue<long[]>> spansByFile;
  private final Spans spans = new Spans();
  private int currentFile;

  FirstPass(Target.Lane lane, List<Queue<long[]>> spansByFile) {
    this.lane = lane;
    this.spansByFile = spansByFile;
  }

  @Override
  public void accept(int file, int order, Batch batch) {
    if (spansByFile.size() > 1) {
      if (file != currentFile) {
        spansByFile.get(currentFile).add(spans.drain());
        currentFile = file;
      }
      spans.add(batch.symbols(Names.SYM).codes(), batch.longs(Names.TIME), batch.rows());
    }
    lane.see(file, batch);
    lane.add(batch, order);
  }

  @Override
  public void finish() {
    if (spansByFile.size() > 1) {
      spansByFile.get(currentFile).add(spans.drain());
    }
    lane.finish();
  }
}
