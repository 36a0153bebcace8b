package wick;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wick.change.LoadOptions;
import wick.change.Outcome;
import wick.data.Resources;
import wick.data.Text;
import wick.data.WickException;
import wick.data.Zone;
import wick.query.Selection;
import wick.store.SimulatedDisk;

/// Cuts the power, or fills the disk, at every step of every kind of change.
class FailuresTest {
  private static final String HEADER = "time,sym,price,size\n";

  /// Each starts from a table with two partitions and a delete to restore, unless it says
  /// otherwise.
  enum Change {
    FIRST_LOAD,
    LOAD,
    REPLACE,
    NEW_COLUMN,
    DELETE,
    DELETE_ALL,
    COMPACT,
    RESTORE,
    DROP,
    EXPIRY;

    void prepare(TestStore store) throws IOException {
      if (this != FIRST_LOAD) {
        store
            .table()
            .load(store.file(HEADER + burst("2024-01-31T23:59") + burst("2024-02-01T00:00")));
        store
            .table()
            .load(store.file(HEADER + "2024-02-01T00:00:05Z,A,7,7\n2024-02-02T00:00:00Z,B,8,8\n"));
        store.table().delete(store.table().ticks().where("price=3").selection(), Zone.UTC);
        store.table().append(new Ticks("price").add(Instant.parse("2024-02-01T00:00:06Z"), "A", 9));
      }
    }

    void make(TestStore store) throws IOException {
      Table table = store.table();
      String rows = HEADER + "2024-02-01T00:00:01Z,A,1,1\n" + burst("2024-03-01T00:00");
      Outcome _ =
          switch (this) {
            case FIRST_LOAD, LOAD -> table.load(store.file(rows));
            case REPLACE ->
                table.load(
                    List.of(store.file(rows)),
                    LoadOptions.DEFAULT.withMode(LoadOptions.Mode.REPLACE));
            case NEW_COLUMN ->
                table.load(
                    store.file("time,sym,price,size,id\n2024-04-01T00:00:00.000001Z,A,1,1,5\n"));
            case DELETE -> table.delete(table.ticks().where("price=4").selection(), Zone.UTC);
            case DELETE_ALL -> table.delete(Selection.ALL, Zone.UTC);
            case COMPACT -> table.compact(true);
            case RESTORE -> table.restore();
            case DROP -> table.drop();
            case EXPIRY -> {
              store.now = store.now.plus(Duration.ofDays(8));
              yield table.load(store.file(rows));
            }
          };
    }
  }

  private static String burst(String minute) {
    return IntStream.range(0, 20)
        .mapToObj(second -> Text.format("%s:%02dZ,A,%d,1\n", minute, second, second))
        .collect(joining());
  }

  @ParameterizedTest
  @EnumSource
  void aPowerCutLeavesTheTableAsItWasBeforeOrAfter(Change change) throws IOException {
    failAtEachStep(change, SimulatedDisk.Failure.POWER_CUT);
  }

  @ParameterizedTest
  @EnumSource
  void aFullDiskLeavesTheTableAsItWasIfTheChangeSaysThatItFailed(Change change) throws IOException {
    failAtEachStep(change, SimulatedDisk.Failure.FULL);
  }

  @Test
  void addingARowTakesNoMoreStepsForATableOfManyPartitions() throws IOException {
    try (TestStore store = new TestStore(Resources.ofThreads(1))) {
      String days =
          IntStream.range(0, 200)
              .mapToObj(day -> LocalDate.of(2020, 1, 1).plusDays(day) + "T12:00:00Z,A,1,1\n")
              .collect(joining());
      store
          .table()
          .load(List.of(store.file(HEADER + days)), LoadOptions.DEFAULT.withPartitioning("date"));
      store.disk.failAfter(30, SimulatedDisk.Failure.POWER_CUT);

      Outcome outcome = store.table().load(store.file(HEADER + "2024-01-01T12:00:00Z,A,1,1\n"));

      assertThat(outcome.added()).isOne();
    }
  }

  private static void failAtEachStep(Change change, SimulatedDisk.Failure failure)
      throws IOException {
    String before;
    String after;
    int filesAfter;
    try (TestStore store = new TestStore(Resources.ofThreads(1))) {
      change.prepare(store);
      before = state(store);
      change.make(store);
      after = state(store);
      filesAfter = store.filesIn("data").size();
    }
    assertThat(after).isNotEqualTo(before);
    for (int step = 0; ; step++) {
      try (TestStore store = new TestStore(Resources.ofThreads(1))) {
        change.prepare(store);
        store.disk.failAfter(step, failure);
        boolean acknowledged = tryTo(change, store);
        store.disk.reboot(() -> true);
        store.reopen();
        String found = state(store);
        if (acknowledged || failure == SimulatedDisk.Failure.FULL) {
          assertThat(found).as("step %d", step).isEqualTo(acknowledged ? after : before);
        }
        if (found.equals(before)) {
          change.make(store);
          assertThat(store.filesIn("data")).as("litter after step %d", step).hasSize(filesAfter);
        }
        assertThat(state(store)).as("step %d", step).isEqualTo(after);
        if (!store.disk.hasFailed()) {
          assertThat(step).isGreaterThan(3);
          return;
        }
      }
    }
  }

  private static boolean tryTo(Change change, TestStore store) throws IOException {
    try {
      change.make(store);
      return true;
    } catch (SimulatedDisk.PowerCut _) {
      return false;
    } catch (WickException e) {
      assertThat(e).hasMessageContaining("No space left on device");
      return false;
    }
  }

  /// The rows, the bars from summaries and the version, once the files and the folder are checked.
  private static String state(TestStore store) throws IOException {
    String ticks = store.ticks();
    if (ticks == null) {
      assertThat(store.filesIn("tables")).isEmpty();
      return "no table";
    }
    assertThat(store.table().verify()).isEmpty();
    return ticks + TestStore.csv(store.table().bars("1h")) + store.table().history().size();
  }
}
