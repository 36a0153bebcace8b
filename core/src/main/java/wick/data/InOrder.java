package wick.data;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs tasks on several threads, a bounded number ahead, and gives their results in order.
///
/// One thread calls [#next] and [#close].
public final class InOrder<T> implements AutoCloseable {
  private final Supplier<@Nullable Supplier<T>> tasks;
  private final int lookAhead;
  private final ExecutorService pool;
  private final Queue<Future<T>> running = new ArrayDeque<>();

  /// `tasks` gives null after the last, and is called by the thread that calls [#next].
  public InOrder(int threads, Supplier<@Nullable Supplier<T>> tasks) {
    this.tasks = tasks;
    this.lookAhead = threads + 1;
    this.pool = Executors.newFixedThreadPool(threads, Thread.ofPlatform().daemon().factory());
  }

  /// Computes each piece of `rows` and applies `work` to it on the same thread.
  public static <T> InOrder<T> map(Rows rows, int threads, Function<Batch, T> work) {
    return new InOrder<>(
        threads,
        () -> {
          Supplier<Batch> piece = rows.nextPiece();
          return piece == null ? null : () -> work.apply(piece.get());
        });
  }

  /// The next result, or null after the last. Throws whatever its task threw.
  public @Nullable T next() {
    while (running.size() < lookAhead) {
      Supplier<T> task = tasks.get();
      if (task == null) {
        break;
      }
      if (running.isEmpty()) {
        Supplier<T> second = tasks.get();
        if (second == null) {
          return task.get(); // A lone task is done sooner than a thread is started.
        }
        running.add(pool.submit(task::get));
        task = second;
      }
      running.add(pool.submit(task::get));
    }
    Future<T> first = running.poll();
    return first == null ? null : await(first);
  }

  private static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    } catch (ExecutionException e) {
      throw Parallel.unchecked(e.getCause());
    }
  }

  /// Waits for tasks that have started, so that what they use can then be closed.
  @Override
  public void close() {
    running.forEach(task -> task.cancel(false));
    pool.close();
  }
}
