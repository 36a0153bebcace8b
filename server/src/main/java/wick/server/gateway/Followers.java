package wick.server.gateway;

import java.time.Clock;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import wick.data.Batch;
import wick.data.Resources;
import wick.live.BusyException;
import wick.live.Live;
import wick.live.News;
import wick.live.Subscription;
import wick.store.Snapshot;
import wick.store.TableName;

/// Keeps queries running on live rows, for a limited number of subscribers.
public final class Followers {
  /// A quarter of the connections, which leaves the rest to writers and queries.
  public static final int MOST = 256;

  private static final long MEMORY_BYTES = 32 << 20;

  private final Live live;
  private final Gateway gateway;
  private final Clock clock;
  private final Semaphore places;

  /// Few subscribers compute at a time, so that many cannot starve the writers.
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
      new Run(following, asker, subscriber).follow(subscription);
    } finally {
      places.release();
    }
  }

  /// One subscriber's following.
  private final class Run {
    private final TableName table;
    private final Asker asker;
    private final Subscriber subscriber;
    private final Feed feed;
    private long rowsLeft;

    Run(Following following, Asker asker, Subscriber subscriber) {
      this.table = following.table();
      this.asker = asker;
      this.subscriber = subscriber;
      this.feed =
          following.query().bars() == null
              ? new TickFeed(following)
              : new BarFeed(following, clock);
      this.rowsLeft = following.query().limit();
    }

    void follow(Subscription subscription) {
      Snapshot start = subscription.start();
      if (start != null) {
        try (Turns.Turn turn = gateway.turn(table, asker)) {
          feed.start(start, turn.resources(), rows -> give(rows, subscriber::rows));
        }
      }
      subscriber.ready();
      Pacer pacer = new Pacer(gateway.pace(table));
      while (rowsLeft > 0 && !asker.hasLeft().getAsBoolean()) {
        subscriber.pause();
        advance(subscriber.isInAHurry() ? pacer.all(subscription) : pacer.next(subscription));
        subscriber.check();
      }
    }

    private void advance(List<News> news) {
      cores.acquireUninterruptibly();
      try {
        feed.advance(news, resources, offCore(subscriber::rows), offCore(subscriber::changed));
      } finally {
        cores.release();
      }
    }

    /// A slow reader must not keep a core from the other subscribers.
    private Consumer<Batch> offCore(Consumer<Batch> reader) {
      return rows -> {
        cores.release();
        try {
          give(rows, reader);
        } finally {
          cores.acquireUninterruptibly();
        }
      };
    }

    private void give(Batch rows, Consumer<Batch> reader) {
      subscriber.check();
      rows.resize((int) Math.min(rows.rows(), rowsLeft));
      rowsLeft -= rows.rows();
      reader.accept(rows);
    }
  }
}
