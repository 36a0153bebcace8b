package wick.server.gateway;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Times;
import wick.live.News;
import wick.live.Subscription;
import wick.server.pipeline.Pace;

/// Gathers a subscription's news at the pace of its table's pipeline. For one thread.
final class Pacer {
  /// How long a subscriber goes without being looked after.
  private static final long POLL_NANOS = 200 * Times.MILLI;

  /// However slow the pace, no more than about this many rows are kept waiting.
  private static final long MOST_ROWS = 100_000;

  private final long periodNanos;
  private final long mostRows;
  private final List<News> gathered = new ArrayList<>();
  private long rows;
  private long due;

  Pacer(Pace pace) {
    this.periodNanos = pace.period().toNanos();
    this.mostRows = Math.min(pace.rows(), MOST_ROWS);
  }

  /// Waits a moment at most. Gives nothing until a period has passed since the first news that is
  /// waiting, or there are enough rows.
  List<News> next(Subscription subscription) {
    long patience =
        gathered.isEmpty() ? POLL_NANOS : Math.clamp(due - System.nanoTime(), 0, POLL_NANOS);
    gather(subscription.next(Duration.ofNanos(patience)));
    return rows < mostRows && System.nanoTime() - due < 0 ? List.of() : take();
  }

  /// All that has been written, without waiting.
  List<News> all(Subscription subscription) {
    gather(subscription.next(Duration.ZERO));
    return take();
  }

  private void gather(@Nullable News news) {
    if (news != null) {
      due = gathered.isEmpty() ? System.nanoTime() + periodNanos : due;
      gathered.add(news);
      rows += news.added().rows() + news.changed().rows();
    }
  }

  private List<News> take() {
    List<News> all = List.copyOf(gathered);
    gathered.clear();
    rows = 0;
    return all;
  }
}
