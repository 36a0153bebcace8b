package wick;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Resources;
import wick.data.Zone;
import wick.options.NamedValues;
import wick.options.QueryOptions;
import wick.query.Answer;
import wick.query.Query;
import wick.query.TableQueries;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.write.Format;
import wick.write.Output;

class CancellationTest {
  @TempDir static Path folder;

  @BeforeAll
  static void load() {
    try (Wick wick = Wick.open(folder)) {
      for (int load = 0; load < 2; load++) {
        Ticks ticks = new Ticks("price");
        for (int n = 0; n < 60_000; n++) {
          ticks.add(Instant.ofEpochSecond(100L * n + load), "S" + n % 3, n + 0.5);
        }
        wick.table("t").append(ticks);
      }
    }
  }

  /// With little memory, so that rows go to temporary files.
  @ParameterizedTest
  @ValueSource(strings = {"order=sym", "order=time", "every=1s", "every=1m&fill=null&order=time"})
  void aQueryStopsAtItsCheckpointAndLeavesNothingBehind(String request) throws Exception {
    Map<String, List<String>> values = new HashMap<>();
    Stream.of(request.split("&", -1))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> values.put(pair[0], List.of(pair[1])));
    Query query =
        QueryOptions.query(new NamedValues(values), QueryOptions.bars(new NamedValues(values)));
    try (Wick wick = Wick.open(folder)) {
      Snapshot table = wick.table("t").describe(AsOf.LATEST);
      int stop = 1;
      while (stopsCleanly(table, query, stop)) {
        stop *= 4;
      }
      assertThat(stop).as("more than the checkpoints of a whole query").isGreaterThan(4);
    }
  }

  /// False if the query ends before its checkpoint has been passed `stop` times.
  private static boolean stopsCleanly(Snapshot table, Query query, int stop)
      throws InterruptedException {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Set<Path> before = temporaryFiles();
    AtomicInteger passed = new AtomicInteger();
    Runnable checkpoint =
        () -> {
          threads.add(Thread.currentThread());
          if (passed.incrementAndGet() >= stop) {
            throw new CancellationException();
          }
        };
    Throwable thrown = catchThrowable(() -> run(table, query, checkpoint));

    assertThat(thrown == null ? null : thrown.getClass())
        .isEqualTo(passed.get() >= stop ? CancellationException.class : null);
    assertThat(passed).hasValueLessThanOrEqualTo(stop + 8);
    threads.remove(Thread.currentThread());
    for (Thread thread : threads) {
      assertThat(thread.join(Duration.ofSeconds(30))).isTrue();
    }
    assertThat(temporaryFiles()).isSubsetOf(before);
    return thrown != null;
  }

  private static void run(Snapshot table, Query query, Runnable checkpoint) {
    try (Answer answer =
        TableQueries.answer(table, query, new Resources(2, 1 << 16, 1 << 20, checkpoint))) {
      new Output(Format.ARROW, Zone.UTC, 2)
          .write(answer.rows(), OutputStream.nullOutputStream(), _ -> {});
    }
  }

  /// They have no names, so only Linux's list of a process's open files shows them.
  private static Set<Path> temporaryFiles() {
    Set<Path> open = new HashSet<>();
    for (File descriptor : requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
      try {
        open.add(Files.readSymbolicLink(descriptor.toPath()));
      } catch (IOException _) {
        // It was the listing's own.
      }
    }
    open.removeIf(file -> !file.toString().matches(".*/wick-\\d+\\.tmp.*"));
    return open;
  }
}
