package wick;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import wick.data.Resources;
import wick.data.Times;
import wick.live.Care;
import wick.live.Live;
import wick.live.Receipt;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.store.TableName;

/// A store that takes live writes to the table `t`.
abstract class WithLive {
  static final TableName NAME = TableName.parse("t");

  TestStore store;
  Live live;
  volatile Care care = Points.LAZY.apply(NAME);

  @BeforeEach
  void open() throws IOException {
    store = new TestStore(Resources.ofThreads(2));
    start();
  }

  void start() {
    live = store.wick().live(_ -> care);
  }

  @AfterEach
  void close() throws IOException {
    live.close();
    store.close();
  }

  @CanIgnoreReturnValue
  Receipt write(String... lines) {
    return live.write(Points.of(lines));
  }

  void flush() {
    live.rollover(NAME, Long.MIN_VALUE);
  }

  Snapshot table() {
    return store.table().describe(AsOf.LATEST);
  }

  List<String> ticks() {
    return Points.show(store.table().ticks());
  }

  /// Checks the ticks as they are, and again once they are all in files.
  void assertTicks(String... expected) {
    assertThat(ticks()).containsExactly(expected);
    flush();
    assertThat(ticks()).containsExactly(expected);
  }

  static void await(BooleanSupplier condition) {
    for (long end = System.nanoTime() + 30 * Times.SECOND; !condition.getAsBoolean(); ) {
      assertThat(System.nanoTime() - end).as("still waiting").isNegative();
      LockSupport.parkNanos(5 * Times.MILLI);
    }
  }
}
