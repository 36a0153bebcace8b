package wick.server.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.Wick;
import wick.data.Resources;
import wick.flux.Flux;
import wick.live.BusyException;
import wick.server.TestClock;
import wick.server.Waiting;
import wick.server.auth.Accounts;
import wick.server.auth.Caller;
import wick.server.auth.Grant;
import wick.server.auth.Issued;
import wick.server.auth.Permission;
import wick.server.auth.Setup;
import wick.store.Disk;
import wick.store.Store;

/// The scheduler on a real catalog, with an engine whose runs last until the test ends them.
@Timeout(60)
class SchedulerTest {
  private static final Instant NOON = Instant.parse("2024-03-04T12:00:00Z");

  private final TestClock clock = new TestClock();
  private final BlockingQueue<Started> started = new LinkedBlockingQueue<>();
  private Wick wick;
  private Accounts accounts;
  private Tasks tasks;
  private Caller holder;
  private Scheduler scheduler;

  private record Started(String name, Instant now, CompletableFuture<RuntimeException> outcome) {
    void succeed() {
      outcome.complete(null);
    }
  }

  private final class HeldEngine implements Engine {
    @Override
    public long run(Flux script, Caller caller, Instant now, BooleanSupplier isStopped) {
      Started run = new Started(TaskOption.of(script).name(), now, new CompletableFuture<>());
      started.add(run);
      Waiting.until(() -> run.outcome().isDone() || isStopped.getAsBoolean());
      RuntimeException failure = run.outcome().getNow(new IllegalStateException("stopped"));
      if (failure != null) {
        throw failure;
      }
      return 0;
    }

    @Override
    public String explain(Throwable failure) {
      return failure.getMessage();
    }
  }

  @BeforeEach
  void open(@TempDir Path store) {
    clock.set(NOON);
    wick = Wick.open(new Store(store, new Disk(), clock), Resources.ofMachine());
    accounts = new Accounts(wick);
    accounts.setUp(new Setup("ann", null, "test", "ticks", null, null));
    tasks = new Tasks(wick.store());
    holder = accounts.holder();
  }

  @AfterEach
  void close() {
    if (scheduler != null) {
      scheduler.close();
    }
    tasks.close();
    accounts.close();
    wick.close();
  }

  @Test
  void missedRunsAreMadeUpInOrderAndOneAtATime() throws InterruptedException {
    String id = create("bars", "every: 1h, concurrency: 5, retry: 2");
    clock.set(hour(5));
    start();

    for (int hour = 1; hour <= 5; hour++) {
      Started run = next("bars", hour(hour));
      assertThat(statuses(id)).containsOnlyOnce(Run.Status.STARTED).hasSize(hour);
      run.succeed();
    }
    Waiting.until(() -> tasks.get(holder, id).latestCompleted().equals(hour(5)));
    assertThat(tasks.get(holder, id).next()).isEqualTo(hour(6));
  }

  @Test
  void aRunOnRequestWaitsForTheOneUnderWay() throws InterruptedException {
    String id = create("bars", "every: 1h");
    start();
    tasks.runs().request(holder, id, hour(-1));
    Started first = next("bars", hour(-1));
    tasks.runs().request(holder, id, hour(-2));
    proveThatNothingElseStarts();

    first.succeed();
    next("bars", hour(-2));
  }

  @Test
  void anOffsetDelaysTheStartButNotTheScriptsTime() throws InterruptedException {
    create("bars", "every: 1h, offset: 20m");
    clock.set(hour(1).plusSeconds(600));
    start();
    proveThatNothingElseStarts();

    clock.set(hour(1).plusSeconds(1200));
    next("bars", hour(1));
  }

  @Test
  void tasksThatAreBehindTakeTurnsAndLeaveRoomForOthers() throws InterruptedException {
    create("a", "every: 1h");
    create("b", "every: 1h");
    clock.set(hour(9));
    start();

    next("a", hour(1)).succeed();
    Started slow = next("b", hour(1));
    proveThatNothingElseStarts();
    slow.succeed();
    next("a", hour(2));
  }

  @Test
  void aPauseIsNotMadeUpButAnotherChangeKeepsWhatIsOwed() {
    String id = create("bars", "every: 1h");
    clock.set(hour(3));

    assertThat(update(id, new TaskOption("renamed", null, null, null), true).next())
        .isEqualTo(hour(1));
    assertThat(update(id, TaskOption.UNCHANGED, false).next()).isNull();
    clock.set(hour(5));
    assertThat(update(id, TaskOption.UNCHANGED, true).next()).isEqualTo(hour(6));
    assertThat(update(id, new TaskOption(null, null, "30 * * * *", null), null).next())
        .isEqualTo(hour(5).plusSeconds(1800));
  }

  @Test
  void aRunThatAStopCutOffIsDoneFirstAtTheNextStart() throws InterruptedException {
    String id = create("bars", "every: 1h");
    clock.set(hour(2));
    start();
    next("bars", hour(1));
    scheduler.close();
    assertThat(statuses(id)).containsExactly(Run.Status.SCHEDULED);

    start();
    next("bars", hour(1)).succeed();
    next("bars", hour(2));
  }

  @Test
  void aRunThatAKillCutOffIsDoneAgainButNotForEver() throws InterruptedException {
    String id = create("bars", "every: 1h");
    clock.set(hour(2));
    dieDuringARun(id);
    start();
    next("bars", hour(1));
    assertThat(tasks.runs().log(holder, id).getFirst().message())
        .endsWith("1 attempt cut off by a kill");
    scheduler.close();

    dieDuringARun(id);
    dieDuringARun(id);
    start();
    next("bars", hour(2));
    assertThat(tasks.get(holder, id).lastError()).contains("each of its 3 attempts");
  }

  @Test
  void aBusyServerLeavesNoHoleAndAFailingScriptNoJam() throws InterruptedException {
    String id = create("bars", "every: 1h");
    clock.set(hour(2));
    start();

    next("bars", hour(1)).outcome().complete(new BusyException("busy", "wait", null));
    Waiting.until(
        () -> scheduler.running() == 0 && statuses(id).equals(List.of(Run.Status.SCHEDULED)));
    clock.advance(Duration.ofMinutes(1));
    next("bars", hour(1)).outcome().complete(new IllegalStateException("x".repeat(5_000)));
    next("bars", hour(2));
    assertThat(tasks.get(holder, id).lastError()).hasSize(2_000);
    assertThat(scheduler.ended(Run.Status.FAILED)).isOne();
  }

  @Test
  void aRunIsCancelledWhetherItWaitsOrRunsAndEndsWithItsTask() throws InterruptedException {
    String id = create("bars", "every: 1d");
    List<Run> runs =
        Stream.of(-1, -2, -3).map(at -> tasks.runs().request(holder, id, hour(at))).toList();
    start();
    next("bars", hour(-1));

    tasks.runs().cancel(holder, id, runs.get(1).id());
    tasks.runs().cancel(holder, id, runs.get(0).id());
    next("bars", hour(-3));
    assertThat(statuses(id))
        .containsExactly(Run.Status.STARTED, Run.Status.CANCELED, Run.Status.CANCELED);
    tasks.delete(holder, id);
    Waiting.until(() -> scheduler.ended(Run.Status.CANCELED) == 2);
  }

  @Test
  void aRunFailsAtItsTimeLimit() {
    String id = create("bars", "every: 1d");
    tasks.runs().request(holder, id, null);
    scheduler =
        new Scheduler(
            wick.store(),
            accounts,
            new HeldEngine(),
            new Scheduler.Limits(2, Duration.ofMillis(50)));

    Waiting.until(() -> statuses(id).equals(List.of(Run.Status.FAILED)));
    assertThat(tasks.get(holder, id).lastError()).endsWith("time limit of 50ms");
  }

  @Test
  void revokingTheTokenStopsARunUnderWayAndFailsTheNext() throws InterruptedException {
    Issued issued = accounts.tokens().create(new Grant("", null, Permission.ALL, null), null);
    String id =
        tasks.create(accounts.authenticate(issued.secret()), edit("bars", "every: 1h")).id();
    clock.set(hour(2));
    start();
    next("bars", hour(1));

    accounts.tokens().delete(issued.token().id(), null);
    Waiting.until(() -> statuses(id).equals(List.of(Run.Status.FAILED, Run.Status.FAILED)));
    assertThat(tasks.get(holder, id).lastError()).contains("token is revoked");
    assertThat(started).isEmpty();
  }

  @Test
  void tasksAndRunsAreBounded() {
    String id = create("bars", "every: 1s");
    try (Ledger ledger = new Ledger(wick.store())) {
      ledger
          .database()
          .atomically(() -> {
            for (int hour = 0; hour < Ledger.RUNS_KEPT + 5; hour++) {
              ledger.finish(ledger.enqueue(id, hour(hour), null), End.success(0));
            }
            for (int hour = 0; hour < Runs.MOST_WAITING; hour++) {
              ledger.enqueue(id, hour(-hour), NOON);
            }
            for (int count = 1; count < Tasks.MOST; count++) {
              ledger
                  .database()
                  .run(
                      "INSERT INTO tasks (id, token, owner, completed, created) VALUES (?, '', '', 0, 0)",
                      ledger.newId());
            }
          });
    }

    assertThat(statuses(id)).hasSize(Ledger.RUNS_KEPT);
    assertThatThrownBy(() -> tasks.runs().request(holder, id, NOON))
        .hasMessageContaining("already queued");
    assertThatThrownBy(() -> tasks.runs().request(holder, id, hour(1)))
        .hasMessageContaining("100 runs waiting");
    assertThatThrownBy(() -> create("more", "every: 1s")).hasMessageContaining("1,000 tasks");
  }

  /// Leaves the catalog as a server would that was killed in the run.
  private void dieDuringARun(String id) {
    try (Ledger ledger = new Ledger(wick.store())) {
      Agenda agenda = new Agenda(ledger);
      agenda.recover();
      assertThat(agenda.claim(id)).isPresent();
    }
  }

  /// The second of two runs of another task starts only after a whole look at every task.
  private void proveThatNothingElseStarts() throws InterruptedException {
    String id = create("probe", "cron: \"0 0 0 1 1 * 2020\"");
    for (int hour = 0; hour < 2; hour++) {
      tasks.runs().request(holder, id, hour(hour));
      next("probe", hour(hour)).succeed();
    }
  }

  private Started next(String name, Instant now) throws InterruptedException {
    Started run = started.take();
    assertThat(run.name() + " " + run.now()).isEqualTo(name + " " + now);
    return run;
  }

  private void start() {
    scheduler =
        new Scheduler(
            wick.store(),
            accounts,
            new HeldEngine(),
            new Scheduler.Limits(2, Duration.ofMinutes(5)));
  }

  private String create(String name, String schedule) {
    return tasks.create(holder, edit(name, schedule)).id();
  }

  private static Tasks.Edit edit(String name, String schedule) {
    return new Tasks.Edit(
        "option task = {name: \"" + name + "\", " + schedule + "}",
        TaskOption.UNCHANGED,
        null,
        null);
  }

  private Task update(String id, TaskOption option, Boolean active) {
    return tasks.update(holder, id, new Tasks.Edit(null, option, null, active));
  }

  private List<Run.Status> statuses(String id) {
    return tasks.runs().list(holder, id, Run.Filter.latest(Integer.MAX_VALUE)).stream()
        .map(Run::status)
        .toList();
  }

  private static Instant hour(int hours) {
    return NOON.plus(Duration.ofHours(hours));
  }
}
