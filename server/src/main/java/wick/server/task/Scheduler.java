package wick.server.task;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import wick.data.Interval;
import wick.server.auth.Accounts;
import wick.store.Store;

/// Runs tasks when they are due: one run of a task at a time, and its scheduled runs in order.
///
/// Tasks take turns, a run each. Those that are making up missed runs share half of the workers, so
/// the others stay on time. Only the server that has the store's live path may have a scheduler.
public final class Scheduler implements AutoCloseable {
  /// The clock and the catalog are looked at, since either may be changed from outside.
  private static final long LOOK_MILLIS = 100;

  private static final Duration LATE = Duration.ofMinutes(1);
  private static final Duration REST = Duration.ofSeconds(5);
  private static final System.Logger LOG = System.getLogger("wick");

  private final Ledger ledger;
  private final Agenda agenda;
  private final Accounts accounts;
  private final Engine engine;
  private final Limits limits;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("wick-tasks").daemon().factory());
  private final ExecutorService workers =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("wick-task-", 1).daemon().factory());

  /// By task. This lock guards all that follows.
  private final Map<String, Attempt> running = new HashMap<>();

  /// By task, until when it waits for the server's trouble to pass.
  private final Map<String, Instant> resting = new HashMap<>();

  private Instant pausedUntil = Instant.MIN;
  private boolean isClosed;

  private final Map<Run.Status, Long> ended = new ConcurrentHashMap<>();
  private volatile int runningCount;
  private volatile Duration lag = Duration.ZERO;

  /// How many runs there may be at once, and how long each may take.
  public record Limits(int workers, Duration time) {
    public static Limits ofMachine() {
      return new Limits(
          Math.clamp(Runtime.getRuntime().availableProcessors(), 2, 8), Duration.ofMinutes(5));
    }
  }

  public Scheduler(Store store, Accounts accounts, Engine engine, Limits limits) {
    this.ledger = new Ledger(store);
    this.agenda = new Agenda(ledger);
    this.accounts = accounts;
    this.engine = engine;
    this.limits = limits;
    agenda.recover();
    var _ = timer.scheduleWithFixedDelay(this::look, 0, LOOK_MILLIS, TimeUnit.MILLISECONDS);
  }

  /// How many runs this scheduler has ended so.
  public long ended(Run.Status status) {
    return ended.getOrDefault(status, 0L);
  }

  public int running() {
    return runningCount;
  }

  /// How long the most overdue run has been waiting to start.
  public Duration lag() {
    return lag;
  }

  private synchronized void look() {
    Instant now = ledger.now();
    if (isClosed || now.isBefore(pausedUntil)) {
      return;
    }
    try {
      running.values().forEach(this::supervise);
      resting.values().removeIf(until -> !until.isAfter(now));
      List<Agenda.Ready> ready = agenda.ready();
      lag =
          ready.stream()
              .map(Agenda.Ready::lag)
              .max(Comparator.naturalOrder())
              .orElse(Duration.ZERO);
      ready.forEach(this::startIfFree);
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(Level.ERROR, "tasks cannot be started, and will be tried again", e);
      pausedUntil = now.plus(REST);
    }
    runningCount = running.size();
  }

  private void supervise(Attempt attempt) {
    if (!agenda.isWanted(attempt.run())) {
      attempt.stop(End.CANCELED);
    } else if (accounts.callerOf(attempt.task().token()) == null) {
      attempt.stop(End.TOKEN_ENDED);
    } else if (attempt.age().compareTo(limits.time()) > 0) {
      String limit = Interval.ofNanos(limits.time().toNanos()).toString();
      attempt.stop(End.failure("the run went past its time limit of " + limit));
    }
  }

  private void startIfFree(Agenda.Ready ready) {
    boolean isLate = ready.lag().compareTo(LATE) > 0;
    if (running.size() >= limits.workers()
        || running.containsKey(ready.task())
        || resting.containsKey(ready.task())
        || (isLate
            && 2 * running.values().stream().filter(Attempt::isLate).count() >= limits.workers())) {
      return;
    }
    agenda
        .claim(ready.task())
        .ifPresent(claim -> {
          Attempt attempt = new Attempt(claim, isLate);
          workers.execute(() -> work(attempt));
          running.put(ready.task(), attempt);
        });
  }

  private void work(Attempt attempt) {
    boolean hasEnded = false;
    try {
      End end = attempt.carryOut(engine, accounts);
      ended.merge(end.status(), 1L, Long::sum);
      agenda.end(attempt.run(), end);
      hasEnded = end.status() != Run.Status.SCHEDULED;
      if (end.status() == Run.Status.FAILED
          && !Objects.equals(end.error(), attempt.task().lastError())) {
        LOG.log(
            Level.WARNING, "the task " + attempt.task().id() + " failed; wick task logs says why");
      }
    } catch (RuntimeException e) {
      LOG.log(Level.ERROR, "the end of a task's run cannot be recorded", e);
    } finally {
      release(attempt.task().id(), hasEnded);
    }
  }

  private synchronized void release(String task, boolean hasEnded) {
    running.remove(task);
    if (!hasEnded) {
      resting.put(task, ledger.now().plus(REST));
    }
    look();
  }

  /// Stops the runs that are under way. The next scheduler starts them again.
  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
      running.values().forEach(attempt -> attempt.stop(End.CUT_OFF));
    }
    timer.close();
    workers.close();
    ledger.close();
  }
}
