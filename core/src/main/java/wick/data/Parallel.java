package wick.data;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Runs work on several threads and waits for it.
public final class Parallel {
  private Parallel() {}

  /// Runs `work` on each of `threads` threads, the caller's among them. Throws the first failure.
  public static void run(int threads, Runnable work) {
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      helpers.add(
          Thread.ofPlatform()
              .daemon()
              .uncaughtExceptionHandler((_, thrown) -> failure.compareAndSet(null, thrown))
              .start(work));
    }
    try {
      work.run();
    } finally {
      helpers.forEach(Parallel::join);
    }
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw unchecked(thrown);
    }
  }

  /// Applies `work` to each item, leaving out null results. Throws the first item's failure.
  public static <T, R> List<R> map(List<T> items, int threads, Function<T, @Nullable R> work) {
    AtomicReferenceArray<@Nullable R> results = new AtomicReferenceArray<>(items.size());
    ConcurrentSkipListMap<Integer, RuntimeException> failures = new ConcurrentSkipListMap<>();
    AtomicInteger next = new AtomicInteger();
    run(
        Math.min(threads, items.size()),
        () -> {
          for (int index; failures.isEmpty() && (index = next.getAndIncrement()) < items.size(); ) {
            try {
              results.set(index, work.apply(items.get(index)));
            } catch (RuntimeException e) {
              failures.put(index, e);
            }
          }
        });
    if (!failures.isEmpty()) {
      throw failures.firstEntry().getValue();
    }
    List<R> kept = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      R result = results.get(index);
      if (result != null) {
        kept.add(result);
      }
    }
    return kept;
  }

  /// What another thread threw, ready to throw on this one. An `Error` is thrown at once.
  public static RuntimeException unchecked(@Nullable Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }

  public static WickException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new WickException("the work was interrupted", "run it again", cause);
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }
}
