package wick.server.gateway;

import java.time.Clock;
import java.util.List;
import java.util.concurrent.Semaphore;
import wick.data.Batch;
import wick.data.Resources;
import wick.live.BusyException;
import wick.live.Live;
import wick.live.News;
import wick.live.Subscription;
import wick.store.Snapshot;

/// Keeps queries running on live rows, for a limited number of subscribers.
public final class Followers {
  /// A quarter of the connections, which leaves the rest to writers and queries.
  public static final int MOST = 256;

  private static final long MEMORY_BYTES = 32 << 20;

  private final Live live;
  private final Gateway gateway;
  private final Clock clock;
  private final Semaphore places;

  /// Few subscribers compute at a time, and none holds this while it waits for its reader.
  private final Semaphore cores =
      new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors() / 2), /* fair= */ true);

  private final Resources resources =
      new Resources(1, Resources.ofThreads(1).chunkBytes(), MEMORY_BYTES);

  public Followers(Live live, Gateway gateway, Clock clock, int most) {
    this.live = live;
    this.gateway = gateway;
    this.clock = clock;
    this.places = new Semaphore(most);
  }

  /// Gives the history and then all that is written, with no gap or repeat. Returns when the caller
  /// has left or the query's limit is reached, and throws with the reason for any other end.
  public void follow(Following following, Asker asker, Subscriber subscriber) {
    asker.requireRead(following.table());
    if (!places.tryAcquire()) {
      throw new BusyException("the server has its limit of subscribers", "try again later", null);
    }
    try (Subscription subscription = live.subscribe(following.table())) {
      Feed feed =
          following.query().bars() == null
              ? new TickFeed(following)
              : new BarFeed(following, clock);
      Quota quota = new Quota(following.query().limit());
      Snapshot start = subscription.start();
      if (start != null) {
        try (Turns.Turn turn = gateway.turn(following.table(), asker)) {
          feed.start(
              start,
              turn.resources(),
              rows -> {
                subscriber.check();
                subscriber.rows(quota.take(rows));
              });
        }
      }
      subscriber.ready();
      Pacer pacer = new Pacer(gateway.pace(following.table()));
      while (quota.left > 0 && !asker.hasLeft().getAsBoolean()) {
        subscriber.pause();
        Feed.Update update = advance(feed, pacer.next(subscription));
        subscriber.check();
        update.rows().forEach(rows -> subscriber.rows(quota.take(rows)));
        update.changed().forEach(rows -> subscriber.changed(quota.take(rows)));
      }
    } finally {
      places.release();
    }
  }

  private Feed.Update advance(Feed feed, List<News> news) {
    cores.acquireUninterruptibly();
    try {
      return feed.advance(news, resources);
    } finally {
      cores.release();
    }
  }

  /// The rows that a query's limit still allows.
  private static final class Quota {
    long left;

    Quota(long limit) {
      left = limit;
    }

    Batch take(Batch rows) {
      rows.resize((int) Math.min(rows.rows(), left));
      left -= rows.rows();
      return rows;
    }
  }
}
