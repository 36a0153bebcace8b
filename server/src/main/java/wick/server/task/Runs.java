package wick.server.task;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.WickException;
import wick.server.auth.Action;
import wick.server.auth.Caller;
import wick.server.auth.Denial;

/// The runs of tasks, for callers who may read or change the task.
public final class Runs {
  static final int MOST_WAITING = 100;

  private final Tasks tasks;
  private final Ledger ledger;

  Runs(Tasks tasks, Ledger ledger) {
    this.tasks = tasks;
    this.ledger = ledger;
  }

  /// The newest first.
  public List<Run> list(Caller caller, String task, Run.Filter filter) {
    return ledger.runs(
        "task = ? AND id > ? AND scheduled_for > ? AND scheduled_for < ? ORDER BY id DESC LIMIT ?",
        tasks.get(caller, task).id(),
        requireNonNullElse(filter.after(), ""),
        requireNonNullElse(Ledger.millis(filter.afterTime()), Long.MIN_VALUE),
        requireNonNullElse(Ledger.millis(filter.beforeTime()), Long.MAX_VALUE),
        filter.limit());
  }

  public Run get(Caller caller, String task, String run) {
    return find(tasks.get(caller, task), run);
  }

  /// The logs of all the runs that are kept, the oldest first.
  public List<Run.Event> log(Caller caller, String task) {
    return list(caller, task, Run.Filter.latest(Integer.MAX_VALUE)).reversed().stream()
        .flatMap(run -> run.log().stream())
        .toList();
  }

  /// Asks for a run as of a time, or of this second, whether or not the task is active.
  public Run request(Caller caller, String task, @Nullable Instant time) {
    Instant scheduledFor = requireNonNullElse(time, ledger.now()).truncatedTo(ChronoUnit.SECONDS);
    if (scheduledFor.isBefore(Times.toInstant(Times.MIN))
        || scheduledFor.isAfter(Times.toInstant(Times.MAX))) {
      throw new UsageException("a run cannot have that time", "give one from 1678 to 2261");
    }
    return ledger.change(() -> enqueue(tasks.find(caller, task, Action.WRITE), scheduledFor));
  }

  /// Asks for a new run with the same scheduled time.
  public Run retry(Caller caller, String task, String run) {
    return ledger.change(() -> {
      Task found = tasks.find(caller, task, Action.WRITE);
      return enqueue(found, find(found, run).scheduledFor());
    });
  }

  /// A run that waits ends at once, and one under way at its next checkpoint.
  public void cancel(Caller caller, String task, String id) {
    ledger
        .database()
        .atomically(() -> {
          Run run = find(tasks.find(caller, task, Action.WRITE), id);
          switch (run.status()) {
            case SCHEDULED -> ledger.finish(run, End.CANCELED);
            case STARTED ->
                ledger.database().run("UPDATE task_runs SET unwanted = 1 WHERE id = ?", id);
            case SUCCESS, FAILED, CANCELED ->
                throw new Denial(
                    Denial.Kind.NOT_FOUND, "the run has already ended", "list the task's runs");
          }
        });
  }

  private Run enqueue(Task task, Instant scheduledFor) {
    List<Run> waiting = ledger.runs("task = ? AND status = 'SCHEDULED'", task.id());
    if (waiting.stream().anyMatch(run -> run.scheduledFor().equals(scheduledFor))) {
      throw new Denial(
          Denial.Kind.CONFLICT, "a run for " + scheduledFor + " is already queued", "wait for it");
    }
    if (waiting.size() >= MOST_WAITING) {
      throw new WickException(
          "the task has its limit of " + MOST_WAITING + " runs waiting",
          "let a server do those first");
    }
    return ledger.enqueue(task.id(), scheduledFor, ledger.now());
  }

  private Run find(Task task, String id) {
    List<Run> found = ledger.runs("task = ? AND id = ?", task.id(), id);
    if (found.isEmpty()) {
      throw new Denial(
          Denial.Kind.NOT_FOUND, "run not found", "list the task's runs for their ids");
    }
    return found.getFirst();
  }
}
