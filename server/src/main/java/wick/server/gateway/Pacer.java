package wick.server.gateway;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
    News news = subscription.next(Duration.ofNanos(patience));
    if (news != null) {
      due = gathered.isEmpty() ? System.nanoTime() + periodNanos : due;
      gathered.add(news);
      rows += news.added().rows() + news.changed().rows();
    }
    if (rows < mostRows && System.nanoTime() - due < 0) {
      return List.of();
    }
    List<News> all = List.copyOf(gathered);
    gathered.clear();
    rows = 0;
    return all;
  }
}
