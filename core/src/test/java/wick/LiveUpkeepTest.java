package wick;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Times;
import wick.data.Type;
import wick.data.Zone;
import wick.live.BusyException;
import wick.live.Care;
import wick.live.Live;
import wick.live.Receipt;
import wick.live.Rule;
import wick.live.Subscription;
import wick.live.Write;
import wick.query.Selection;
import wick.store.StoredFile;

/// What happens to live writes later: flushes, merges, retention, rollovers and subscribers.
class LiveUpkeepTest extends WithLive {
  private static final Schema COLUMNS =
      Schema.of(
          new Field("time", Type.TIME),
          new Field("sym", Type.SYMBOL),
          new Field("price", Type.DOUBLE));
  private static final long DAY = 86_400_000;

  @Test
  void rowsReachTheTablesFolderByThemselvesAndSmallFilesAreMerged() throws IOException {
    care = new Care(Duration.ZERO, 1, null);
    for (int at = 0; at < 30; at++) {
      write("7 sym=#A price=" + at);
      await(() -> table().backlog().unflushed() == 0);
    }
    await(() -> table().files().size() < 10);
    assertThat(ticks())
        .isEqualTo(IntStream.range(0, 30).mapToObj(at -> "7 A " + at + ".0").toList());

    live.close();
    assertThat(Points.show(store.table().ticks().asOf(2))).hasSize(2);
    store.now = store.now.plus(Duration.ofMinutes(11));
    store.wick().store().sweep();

    assertThat(
            store.filesIn("data").stream()
                .filter(file -> file.toString().matches(".*/\\d+\\.parquet")))
        .hasSameSizeAs(store.filesIn("tables"));
    assertThatThrownBy(() -> store.table().ticks().asOf(2).run())
        .hasMessageContaining("have since been merged");
    assertThat(store.table().verify()).isEmpty();
  }

  @Test
  void aDeleteIsRestoredAfterTheFilesAroundItHaveBeenMergedAndSwept() {
    care = new Care(Duration.ZERO, 1, null);
    write("1 sym=#A price=1", "2 sym=#A price=2");
    store.table().delete(store.table().ticks().where("price=1").selection(), Zone.UTC);
    for (int at = 3; at < 15; at++) {
      write(at + " sym=#A price=" + at);
      await(() -> table().backlog().unflushed() == 0);
    }
    await(() -> table().files().size() < 8);
    store.now = store.now.plus(Duration.ofDays(6));
    live.enforceRetention();

    store.table().restore();

    assertThat(ticks()).hasSize(14).startsWith("1 A 1.0", "2 A 2.0");
  }

  @Test
  void aLateTickLandsInItsOwnPartitionAndCorrectsItsBar() throws IOException {
    write("1 sym=#A price=5", 40 * DAY + " sym=#A price=6");
    flush();
    write("0 sym=#A price=9");
    flush();

    assertThat(table().files())
        .extracting(StoredFile::partition)
        .containsExactly("1970-01", "1970-02", "1970-01");
    assertThat(Points.show(store.table().bars("1d").columns("time", "open", "close")).getFirst())
        .isEqualTo("0 9.0 5.0");
  }

  @Test
  void retentionRefusesOldRowsAndFreesTheDiskOfThoseThatAge() throws IOException {
    care = care.withRetention(Duration.ofDays(2));
    store.now = Instant.ofEpochMilli(3 * DAY);
    assertThat(write("0 sym=#A price=1", DAY + " sym=#A price=2", 2 * DAY + " sym=#A price=3"))
        .isEqualTo(new Receipt(2, 1, "points beyond retention policy"));
    flush();
    write(2 * DAY + " sym=#A price=4");

    store.now = store.now.plusMillis(1);
    live.enforceRetention();
    assertThat(ticks()).containsExactly(2 * DAY + " A 3.0", 2 * DAY + " A 4.0");

    for (int pass = 0; pass < 2; pass++) {
      store.now = store.now.plus(Duration.ofDays(1));
      live.enforceRetention();
    }
    assertThat(store.filesIn("data")).isEmpty();
  }

  @Test
  void heldRowsAppearAtTheirRolloverAndSurviveARestartBeforeIt() throws IOException {
    live.declare(NAME, COLUMNS, "time", "sym", true);
    write("1 sym=#A price=1", DAY + " sym=#A price=2");
    assertThat(table().backlog().held()).isEqualTo(2);
    assertTicks();
    live.close();
    start();
    write("1 sym=#A price=1", "2 sym=#A price=3");
    assertThat(
            store
                .table()
                .load(store.file("time,sym,price\n1970-01-01T00:00:00.002Z,A,3\n"))
                .repeated())
        .isOne();

    assertThatThrownBy(() -> store.table().delete(Selection.ALL, Zone.UTC))
        .hasMessageContaining("wait for a rollover");
    assertThat(live.rollover(NAME, DAY * Times.MILLI)).isEqualTo(2);
    assertThat(ticks()).containsExactly("1 A 1.0", "2 A 3.0");
    live.declare(NAME, COLUMNS, "time", "sym", false);
    assertThat(ticks()).hasSize(3);
    assertThat(store.table().verify()).isEmpty();
  }

  @Test
  void aDeclarationAddsColumnsButChangesNone() {
    live.declare(NAME, COLUMNS, "time", "sym", false);
    write("1 sym=#A price=1");
    live.declare(NAME, COLUMNS.with(new Field("note", Type.TEXT)), "time", "sym", false);

    assertTicks("1 A 1.0 null");
    assertThatThrownBy(() ->
            live.declare(NAME, COLUMNS.with(new Field("note", Type.INTEGER)), "time", "sym", false))
        .hasMessageContaining("stored as string, but declared as integer");
  }

  @Test
  void aDropTakesUnflushedRowsAndLaterWritesStartAfresh() {
    write("1 sym=#A price=1");
    write("2 sym=#A price=2");
    store.table().drop();
    assertThat(store.table().exists()).isFalse();

    write("3 sym=#A price='text");

    assertTicks("3 A text");
  }

  @Test
  void aDeleteGetsRidOfADamagedFileThatStopsFlushes() throws IOException {
    write("1 sym=#A price=1");
    flush();
    Files.write(table().files().getFirst().ticks().path(), new byte[9]);
    write("1 sym=#A price=2", "9 sym=#A price=3");
    assertThatThrownBy(this::flush).hasMessageContaining("is damaged");

    store
        .table()
        .delete(store.table().ticks().before("1970-01-01T00:00:00.005").selection(), Zone.UTC);

    assertTicks("9 A 3.0");
  }

  @Test
  void aBackupHasUnflushedRowsAndTakesLiveWritesOfItsOwn() {
    write("1 sym=#A price=1");
    write("2 sym=#A price=2");
    store.wick().backUpTo(store.folder.resolve("copy"));

    try (Wick copy = Wick.open(store.folder.resolve("copy"));
        Live own = copy.live(Points.LAZY)) {
      own.write(Points.of("3 sym=#A price=3"));
      assertThat(Points.show(copy.table(NAME).ticks())).hasSize(3);
    }
  }

  @Test
  void writersWaitAndAreThenRefusedWhileFlushesFailAndGoOnOnceTheyWork() {
    write("0 sym=#A price=1");
    flush();
    Batch rows = Batch.empty(COLUMNS, new Dictionary());
    rows.addNulls(4 << 20);
    Arrays.setAll(rows.longs("time"), row -> row * Times.MILLI);
    store.disk.refuseFilesIn("data");
    live.write(List.of(new Write(NAME, rows, Rule.APPEND)));
    await(() -> live.counts().flushFailures() > 0);

    assertThatThrownBy(() -> write("1 sym=#A price=1")).isInstanceOf(BusyException.class);
    store.disk.recover();
    await(() -> live.counts().unflushedRows() == 0);
    write("1 sym=#A price=1");
    assertThat(table().rows()).isEqualTo((4 << 20) + 2);
  }

  @Test
  void aNewColumnIsRefusedWhileTheDiskCannotHoldTheTableTwice() {
    write("1 sym=#A price=1");
    flush();
    store.disk.reportFreeBytes(table().bytes());

    assertThatThrownBy(() -> write("2 sym=#A price=2 size=1"))
        .isInstanceOf(BusyException.class)
        .hasMessageContaining("must be written again");
    write("3 sym=#A price=3");

    assertTicks("1 A 1.0", "3 A 3.0");
  }

  @Test
  void aSubscriberHearsOfChangedRowsAndOfLoads() throws IOException {
    try (Subscription subscription = live.subscribe(NAME)) {
      assertThat(subscription.start()).isNull();
      write("1 sym=#A price=1 size=1", "2 sym=#A price=2");
      assertThat(Points.show(subscription.next(Duration.ofSeconds(30)).added())).hasSize(2);
      write("2 sym=#A size=5");
      assertThat(Points.show(subscription.next(Duration.ZERO).changed()))
          .containsExactly("2 A 2.0 5.0");
      store.table().load(store.file("time,sym,price,size\n2024-01-02T00:00:00Z,A,10,1\n"));
      assertThat(Points.show(subscription.next(Duration.ZERO).added()))
          .containsExactly("1704153600000 A 10.0 1.0");
      assertThat(subscription.next(Duration.ZERO)).isNull();

      live.close();
      assertThatThrownBy(() -> subscription.next(Duration.ZERO)).hasMessageContaining("stopping");
    }
  }

  @Test
  void aSubscriberHearsOfARowThatIsDeletedAndWrittenAgain() {
    write("1 sym=#A price=1");
    flush();
    try (Subscription subscription = live.subscribe(NAME)) {
      store.table().delete(store.table().ticks().selection(), Zone.UTC);
      write("1 sym=#A price=1", "2 sym=#A price=2");
      flush();

      assertThat(Points.show(subscription.next(Duration.ZERO).added()))
          .containsExactly("1 A 1.0", "2 A 2.0");
    }
  }

  @Test
  void aSubscriberIsToldWhenItsTableIsDropped() {
    write("1 sym=#A price=1");
    try (Subscription subscription = live.subscribe(NAME)) {
      store.table().drop();

      assertThatThrownBy(() -> subscription.next(Duration.ZERO)).hasMessageContaining("is a drop");
    }
  }

  @Test
  void aSubscriberThatReadsNothingIsDroppedAndHoldsNoWriterUp() {
    Batch rows = Batch.empty(COLUMNS, new Dictionary());
    rows.addNulls(1 << 20);
    Random random = new Random(1);
    try (Subscription subscription = live.subscribe(NAME)) {
      for (long at = 0; live.counts().subscribers() > 0; at++) {
        assertThat(at).isLessThan(30);
        long first = at << 20;
        Arrays.setAll(rows.longs("time"), row -> first + row);
        Arrays.setAll(rows.doubles("price"), _ -> random.nextDouble());
        live.write(List.of(new Write(NAME, rows, Rule.APPEND)));
      }
      assertThatThrownBy(() -> subscription.next(Duration.ZERO)).hasMessageContaining("too slow");
    }
  }
}
