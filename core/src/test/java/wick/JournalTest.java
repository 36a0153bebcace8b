package wick;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.DiskException;
import wick.live.BusyException;
import wick.live.Care;
import wick.store.AsOf;
import wick.store.SimulatedDisk;

/// The journal's own faults, as a restart and another process meet them.
class JournalTest extends WithLive {
  /// Leaves a store whose journal alone has the last three of four writes, and returns its file.
  private Path killedAfterThreeWrites() throws IOException {
    write("0 sym=#A price=1 note='first");
    flush();
    for (String note : List.of("aaaaaaaa", "bbbbbbbb", "cccccccc")) {
      write("1 sym=#A price=1 note='" + note);
    }
    store.disk.refuseFilesIn("data");
    live.close();
    store.disk.recover();
    store.reopen();
    return store.filesIn("journal").getFirst();
  }

  private static int find(Path file, String text) throws IOException {
    return Files.readString(file, ISO_8859_1).indexOf(text);
  }

  private static void flip(Path file, int at) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[at] ^= 1;
    Files.write(file, bytes);
  }

  private List<String> notes() {
    return ticks().stream().map(tick -> tick.substring(tick.length() - 1)).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTornTailIsLeftOutAndWritingGoesOn(boolean isCutShort) throws IOException {
    Path file = killedAfterThreeWrites();
    int last = find(file, "cccccccc");
    if (isCutShort) {
      Files.write(file, Arrays.copyOf(Files.readAllBytes(file), last));
    } else {
      flip(file, last);
    }

    assertThat(notes()).containsExactly("t", "a", "b");
    start();
    write("1 sym=#A price=1 note='d");
    try (Wick other = store.another()) {
      assertThat(Points.show(other.table(NAME).ticks())).hasSize(4);
    }
  }

  @Test
  void damageAnywhereBeforeTheLastFrameStopsReadersAndTheStartUntilItIsRepaired()
      throws IOException {
    Path file = killedAfterThreeWrites();
    int frameBytes = find(file, "bbbbbbbb") - find(file, "aaaaaaaa");
    int from = find(file, "aaaaaaaa");
    for (int at = from; at < from + frameBytes; at += 3) {
      flip(file, at);
      try (Wick other = store.another()) {
        assertThatThrownBy(() -> other.table(NAME).ticks().run())
            .hasMessageContaining("is damaged at byte");
      }
      flip(file, at);
    }

    flip(file, find(file, "bbbbbbbb"));
    assertThatThrownBy(this::start).hasMessageContainingAll(file.toString(), "--repair-journal");
    assertThat(store.wick().repairJournal()).hasSize(1);
    start();
    assertThat(notes()).containsExactly("t", "a", "c");
  }

  @Test
  void aFullDiskRefusesWritesAndThenTakesThemAgain() {
    String wide = "x".repeat(100_000);
    write("0 sym=#A note='first");
    flush();
    store.disk.failAfter(0, SimulatedDisk.Failure.FULL);
    for (int at = 1; at < 4; at++) {
      String line = at + " sym=#A note='" + wide;
      assertThatThrownBy(() -> write(line, line, line))
          .isInstanceOf(BusyException.class)
          .hasMessageContaining("No space");
    }
    assertThat(ticks()).hasSize(1);

    store.disk.recover();
    write("4 sym=#A note='" + wide, "5 sym=#A note='" + wide, "6 sym=#A note='" + wide);
    assertThat(ticks()).hasSize(4);
  }

  @Test
  void aWriteWhoseSyncFailedIsStoredOnceWhenItIsSentAgain() {
    write("0 sym=#A price=1");
    flush();
    store.disk.failAfter(0, SimulatedDisk.Failure.FULL);
    assertThatThrownBy(() -> write("1 sym=#A price=2")).isInstanceOf(DiskException.class);
    store.disk.recover();
    try (Wick other = store.another()) {
      other.table(NAME).compact(false);
    }

    write("2 sym=#A price=3");
    write("1 sym=#A price=2");

    assertTicks("0 A 1.0", "1 A 2.0", "2 A 3.0");
  }

  @Test
  void anotherProcessSeesEachAcknowledgedWriteWhileSegmentsAreFreedAndUsedAgain() throws Exception {
    care = new Care(Duration.ZERO, 1, null);
    String wide = "x".repeat(200_000);
    AtomicLong acknowledged = new AtomicLong();
    write("0 sym=#A note='first");
    try (Wick other = store.another();
        ExecutorService writers = Executors.newFixedThreadPool(4)) {
      List<Future<?>> all = new ArrayList<>();
      for (int at = 1; at <= 500; at++) {
        String line = at + " sym=#A note='" + wide;
        all.add(writers.submit(() -> acknowledged.addAndGet(write(line).accepted())));
      }
      while (!all.getLast().isDone()) {
        long least = acknowledged.get();
        assertThat(other.table(NAME).describe(AsOf.LATEST).rows()).isGreaterThan(least);
      }
      for (Future<?> write : all) {
        write.get();
      }
      assertThat(other.table(NAME).describe(AsOf.LATEST).rows()).isEqualTo(501);
    }
    await(() -> live.counts().journalBytes() == 0);
    assertThat(store.filesIn("journal")).hasSizeLessThanOrEqualTo(6);
  }

  @Test
  void oneProcessWritesAtATime() {
    try (Wick other = store.another()) {
      assertThatThrownBy(() -> other.live(Points.LAZY)).hasMessageContaining("another server");
    }
  }
}
