package wick.server.task;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wick.store.Database;

/// The scheduler's view of the catalog: what is due, and what has become of it.
///
/// A time of a schedule becomes a run in the commit that moves the task past it, and the run stays
/// until it has ended. So none is lost, and none is made twice.
final class Agenda {
  /// After that it may be the run itself that kills the server.
  private static final int MOST_CUTS = 3;

  private final Ledger ledger;
  private final Database database;

  /// A task with work to do.
  ///
  /// @param lag how long its next scheduled run has been due
  record Ready(String task, Duration lag) {}

  /// A run that has started, with its task as it then was.
  record Claim(Task task, Run run) {}

  Agenda(Ledger ledger) {
    this.ledger = ledger;
    this.database = ledger.database();
  }

  /// Lets the runs that an earlier server left under way start again.
  void recover() {
    database.atomically(() -> {
      database.run(
          "UPDATE task_runs SET cuts = cuts + 1 WHERE finished IS NULL AND status = 'STARTED'");
      for (Run run : ledger.runs("finished IS NULL AND status = 'STARTED'")) {
        record(
            run,
            run.cuts() < MOST_CUTS
                ? End.CUT_OFF
                : End.failure("the server died during each of its " + MOST_CUTS + " attempts"));
      }
    });
  }

  /// Those that have gone longest without a turn come first.
  List<Ready> ready() {
    return database.all(
        row -> new Ready(row.getString(1), Duration.ofMillis(row.getLong(2))),
        "SELECT id, max(0, ?1 - ifnull(due, ?1)) FROM tasks WHERE due <= ?1"
            + " OR id IN (SELECT task FROM task_runs WHERE finished IS NULL) ORDER BY turn, id",
        ledger.now().toEpochMilli());
  }

  /// Starts the task's oldest run that waits, or else the next of its schedule if that is due. The
  /// scheduler must have no run of it under way: one that seems so has failed to record its end.
  Optional<Claim> claim(String id) {
    return ledger.change(() -> {
      Task task = ledger.task(id);
      Run run = task == null ? null : nextRun(task);
      if (task == null || run == null) {
        return Optional.empty();
      }
      database.run(
          "UPDATE task_runs SET status = 'STARTED', started = ?, error = NULL WHERE id = ?",
          ledger.now().toEpochMilli(),
          run.id());
      database.run("UPDATE tasks SET turn = ? WHERE id = ?", ledger.newId(), id);
      return Optional.of(new Claim(task, run));
    });
  }

  private @Nullable Run nextRun(Task task) {
    List<Run> waiting = ledger.runs("task = ? AND finished IS NULL ORDER BY id LIMIT 1", task.id());
    if (!waiting.isEmpty()) {
      return waiting.getFirst();
    }
    Instant next = task.next();
    if (next == null || next.plus(task.option().delay()).isAfter(ledger.now())) {
      return null;
    }
    ledger.scheduleAfter(task.id(), task.option(), next);
    return ledger.enqueue(task.id(), next, null);
  }

  /// False once the run is cancelled, or its task deleted.
  boolean isWanted(Run run) {
    return !ledger.runs("id = ? AND NOT unwanted", run.id()).isEmpty();
  }

  void end(Run run, End end) {
    database.atomically(() -> record(run, end));
  }

  private void record(Run run, End end) {
    if (end.status() != Run.Status.SCHEDULED) {
      ledger.finish(run, end);
    } else if (isWanted(run)) {
      database.run(
          "UPDATE task_runs SET status = 'SCHEDULED', error = ? WHERE id = ?",
          end.error(),
          run.id());
    } else {
      ledger.finish(run, End.CANCELED);
    }
  }
}
