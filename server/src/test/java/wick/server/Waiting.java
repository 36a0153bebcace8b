package wick.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/// Waits for what another thread brings about.
public final class Waiting {
  private Waiting() {}

  public static void until(BooleanSupplier isDone) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(45);
    while (!isDone.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("the time left to wait").isPositive();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
  }
}
