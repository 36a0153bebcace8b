package wick.server.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.Wick;
import wick.data.Batch;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.Type;
import wick.live.BusyException;
import wick.live.Care;
import wick.live.Live;
import wick.live.News;
import wick.live.Rule;
import wick.live.Subscription;
import wick.live.Write;
import wick.options.NamedValues;
import wick.options.QueryOptions;
import wick.server.TestServer;
import wick.server.pipeline.Pace;
import wick.server.pipeline.Pipelines;
import wick.store.TableName;

@Timeout(60)
class FollowersTest {
  private static final TableName TABLE = TableName.parse("t");

  @TempDir Path folder;

  private static void write(Live live, long... times) {
    Schema schema = Schema.of(new Field("time", Type.TIME), new Field("n", Type.INTEGER));
    Batch rows =
        new Batch(schema, List.of(new LongColumn(times), new LongColumn(times)), times.length);
    live.write(List.of(new Write(TABLE, rows, Rule.APPEND)));
  }

  private static long rows(List<News> news) {
    return news.stream().mapToLong(each -> each.added().rows()).sum();
  }

  @Test
  void rowsWaitForTheirPeriodUnlessThereAreEnough() {
    try (Wick wick = Wick.open(folder);
        Live live = wick.live(_ -> Care.USUAL);
        Subscription batched = live.subscribe(TABLE);
        Subscription timed = live.subscribe(TABLE);
        Subscription direct = live.subscribe(TABLE)) {
      Pacer threeRows = new Pacer(new Pace(Duration.ofHours(1), 3));
      write(live, 1, 2);
      assertThat(rows(new Pacer(Pace.DIRECT).next(direct))).isEqualTo(2);
      assertThat(threeRows.next(batched)).isEmpty();
      write(live, 3);
      assertThat(rows(threeRows.next(batched))).isEqualTo(3);

      Pacer timer = new Pacer(new Pace(Duration.ofMillis(50), Long.MAX_VALUE));
      assertThat(rows(timer.next(timed)) + rows(timer.next(timed))).isEqualTo(3);
    }
  }

  @Test
  void aSubscriberPastTheLimitIsRefusedUntilOneLeaves() {
    try (TestServer server = TestServer.start(folder)) {
      Gateway gateway = new Gateway(server.wick(), Pipelines.NONE, Turns.ofMachine());
      Followers followers = new Followers(server.live(), gateway, server.clock(), 1);
      Following ticks =
          new Following(TABLE, QueryOptions.query(new NamedValues(Map.of()), null), false);
      Asker leaving =
          new Asker(server.accounts().authenticate(TestServer.OPERATOR), null, () -> true);
      Runnable another = () -> followers.follow(ticks, leaving, whenReady(() -> {}));

      assertThatThrownBy(() -> followers.follow(ticks, leaving, whenReady(another)))
          .isInstanceOf(BusyException.class);
      another.run();
      assertThat(server.live().counts().subscribers()).isZero();
    }
  }

  private static Subscriber whenReady(Runnable action) {
    return new Subscriber() {
      @Override
      public void ready() {
        action.run();
      }

      @Override
      public void rows(Batch rows) {}

      @Override
      public void changed(Batch rows) {}

      @Override
      public void pause() {}

      @Override
      public void check() {}
    };
  }
}
