package wick;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import wick.LiveModel.Row;
import wick.change.Settings;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;
import wick.data.Zone;
import wick.live.Live;
import wick.live.News;
import wick.live.Rule;
import wick.live.Subscription;
import wick.store.SimulatedDisk;
import wick.store.TableName;
import wick.testing.Seeds;

/// Random live writes, flushes, deletes, restarts and power cuts, against [LiveModel].
class LiveModelTest {
  private static final TableName NAME = TableName.parse("t");
  private static final Schema COLUMNS =
      Schema.of(
          new Field("time", Type.TIME),
          new Field("sym", Type.SYMBOL),
          new Field("venue", Type.SYMBOL),
          new Field("price", Type.DOUBLE),
          new Field("size", Type.DOUBLE),
          new Field("id", Type.DOUBLE));

  private static final Logger LOG = Logger.getLogger("wick");

  /// Background flushes would report each power cut.
  @BeforeAll
  static void silence() {
    LOG.setUseParentHandlers(false);
  }

  /// One run.
  private static final class Trial implements AutoCloseable {
    final Random random;
    final TestStore store;
    final boolean keyed;
    final int times;
    Live live;
    LiveModel model;

    Trial(Random random) throws IOException {
      this.random = random;
      this.store = new TestStore(Seeds.resources(random));
      this.keyed = random.nextInt(4) == 0;
      this.times = Seeds.pick(random, 2, 10, 300);
      this.model = new LiveModel(keyed);
      store
          .table()
          .create(
              COLUMNS,
              new Settings(
                  null,
                  null,
                  null,
                  List.of("venue"),
                  null,
                  null,
                  keyed ? List.of("id") : null,
                  false,
                  null,
                  null,
                  null));
      this.live = store.wick().live(Points.LAZY);
    }

    List<Row> rows() {
      boolean isSparse = random.nextBoolean();
      return Stream.generate(() -> row(isSparse))
          .limit(1 + random.nextInt(Seeds.pick(random, 2, 30)))
          .toList();
    }

    Row row(boolean isSparse) {
      List<Double> fields = new ArrayList<>();
      int sure = keyed ? 2 : random.nextInt(3);
      for (int at = 0; at < 3; at++) {
        fields.add(
            at != sure && isSparse && random.nextBoolean()
                ? null
                : (Double) (1.0 + random.nextInt(2)));
      }
      // Some are in the next month, and so in another partition.
      long time = random.nextInt(times) * 20_000L + (random.nextInt(8) == 0 ? 40 * 86_400_000L : 0);
      return new Row(
          time, Seeds.pick(random, "A", "B", "C"), Seeds.pick(random, "x", "x", "y", null), fields);
    }

    void send(Rule rule, List<Row> rows) {
      assertThat(
              live.write(Points.of("t", rule, rows.stream().map(Row::line).toArray(String[]::new)))
                  .dropped())
          .isZero();
    }

    void write(Rule rule) {
      List<Row> rows = rows();
      for (int tries = random.nextInt(4) == 0 ? 2 : 1; tries > 0; tries--) {
        send(rule, rows);
        model.write(rule, rows);
      }
    }

    void check(Wick reader) {
      Table table = reader.table(NAME);
      assertThat(Points.show(table.ticks())).isEqualTo(model.ticks());
      assertThat(
              TestStore.rows(table.bars("1d").columns("count")).stream()
                  .mapToLong(bar -> (Long) bar.getFirst())
                  .sum())
          .isEqualTo(model.rows.stream().filter(row -> row.fields().getFirst() != null).count());
    }

    /// What a kill leaves: the disk takes nothing more from the old process.
    void crash() {
      store.disk.failAfter(0, SimulatedDisk.Failure.POWER_CUT);
      try {
        live.close();
      } catch (SimulatedDisk.PowerCut _) {
        // Its locks are gone all the same.
      }
    }

    void restart() {
      store.reopen();
      live = store.wick().live(Points.LAZY);
    }

    @Override
    public void close() throws IOException {
      live.close();
      store.close();
    }
  }

  @Test
  void everyReaderSeesWhatTheRulesSayWheneverTheTableIsFlushed() {
    Seeds.each(
        40,
        random -> {
          try (Trial trial = new Trial(random);
              Wick other = trial.store.another()) {
            Rule rule = Seeds.pick(random, Rule.POINTS, Rule.POINTS, Rule.FILE);
            for (int step = 0; step < 30; step++) {
              trial.write(Seeds.pick(random, rule, rule, rule, rule, Rule.APPEND, Rule.REPLACE));
              switch (random.nextInt(10)) {
                case 0, 1 -> trial.live.rollover(NAME, 0);
                case 2 -> {
                  long before = random.nextInt(trial.times) * 20_000L;
                  Table table = other.table(NAME);
                  table.delete(
                      table.ticks().before(Instant.ofEpochMilli(before).toString()).selection(),
                      Zone.UTC);
                  trial.model.rows.removeIf(row -> row.time() < before);
                }
                case 3 -> trial.check(other);
                case 4, 5, 6 -> trial.check(trial.store.wick());
                default -> {}
              }
            }
            trial.live.close();
            trial.check(other);
            assertThat(trial.store.filesIn("journal")).isEmpty();
            assertThat(other.table(NAME).verify()).isEmpty();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  @Test
  void afterAPowerCutAndARetryEveryAcknowledgedTickIsThereOnce() {
    Seeds.each(
        40,
        random -> {
          try (Trial trial = new Trial(random)) {
            for (int cut = 0; cut < 3; cut++) {
              trial.store.disk.failAfter(random.nextInt(70), SimulatedDisk.Failure.POWER_CUT);
              List<Row> unanswered = writeUntilCut(trial);
              trial.crash();
              trial.store.disk.reboot(random::nextBoolean);
              trial.restart();

              LiveModel with = trial.model.copy();
              with.write(Rule.POINTS, unanswered);
              List<String> found = Points.show(trial.store.table().ticks());
              assertThat(found).isIn(trial.model.ticks(), with.ticks());
              if (!unanswered.isEmpty()) {
                trial.send(Rule.POINTS, unanswered);
              }
              trial.model = with;
              trial.check(trial.store.wick());
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static List<Row> writeUntilCut(Trial trial) {
    while (true) {
      List<Row> rows = trial.rows();
      try {
        trial.send(Rule.POINTS, rows);
        trial.model.write(Rule.POINTS, rows);
        rows = List.of();
        if (trial.random.nextInt(4) == 0) {
          trial.live.rollover(NAME, 0);
        }
      } catch (SimulatedDisk.PowerCut _) {
        return rows;
      }
    }
  }

  @Test
  void aSubscriberGetsEachRowOnceWhateverIsFlushedMeanwhile() {
    Seeds.each(
        15,
        random -> {
          try (Trial trial = new Trial(random);
              Wick other = trial.store.another()) {
            if (trial.keyed) {
              return;
            }
            trial.write(Rule.FILE);
            try (Subscription subscription = trial.live.subscribe(NAME)) {
              List<String> seen = new ArrayList<>(Points.show(subscription.start()));
              for (int step = 0; step < 25; step++) {
                trial.write(Rule.FILE);
                switch (random.nextInt(5)) {
                  case 0 -> trial.live.rollover(NAME, 0);
                  case 1 -> other.table(NAME).compact(false);
                  case 2 -> trial.check(trial.store.wick());
                  default -> {}
                }
                News news =
                    step == 24 || random.nextInt(3) == 0 ? subscription.next(Duration.ZERO) : null;
                if (news != null) {
                  seen.addAll(Points.show(news.added()));
                  assertThat(Points.show(news.table())).isEqualTo(trial.model.ticks());
                }
              }
              assertThat(seen).containsExactlyInAnyOrderElementsOf(trial.model.ticks());
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
