package wick.server.task;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.store.Database;
import wick.store.Store;

/// The tasks' part of the catalog.
final class Ledger implements AutoCloseable {
  static final int RUNS_KEPT = 1_000;

  private final Database database;
  private final Clock clock;

  Ledger(Store store) {
    this.database = store.connect();
    this.clock = store.clock();
  }

  Database database() {
    return database;
  }

  /// To the millisecond, as times are kept.
  Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }

  /// Does all of `work` or none, with no other change in between.
  <T> T change(Supplier<T> work) {
    List<T> result = new ArrayList<>();
    database.atomically(() -> result.add(work.get()));
    return result.getFirst();
  }

  /// Ids count up and are never used again, so they also give the order of making.
  String newId() {
    long number = database.number("UPDATE task_ids SET last = last + 1 RETURNING last");
    return HexFormat.of().toHexDigits(number);
  }

  @Nullable Task task(String id) {
    return database.first(Ledger::readTask, "SELECT * FROM tasks WHERE id = ?", id);
  }

  List<Run> runs(String condition, @Nullable Object... arguments) {
    return database.all(Ledger::readRun, "SELECT * FROM task_runs WHERE " + condition, arguments);
  }

  Run run(String id) {
    return runs("id = ?", id).getFirst();
  }

  /// Makes the task's next run the first of its schedule after `time`.
  void scheduleAfter(String task, TaskOption option, Instant time) {
    Instant next = option.schedule().after(time);
    database.run(
        "UPDATE tasks SET next = ?1, due = ?1 + ?2 WHERE id = ?3",
        millis(next),
        option.delay().toMillis(),
        task);
  }

  /// Adds a run that waits, and forgets the task's oldest.
  Run enqueue(String task, Instant scheduledFor, @Nullable Instant requested) {
    String id = newId();
    database.run(
        "INSERT INTO task_runs (id, task, status, scheduled_for, requested) VALUES (?, ?, 'SCHEDULED', ?, ?)",
        id,
        task,
        millis(scheduledFor),
        millis(requested));
    database.run(
        "DELETE FROM task_runs WHERE task = ?1 AND finished IS NOT NULL AND id <="
            + " (SELECT id FROM task_runs WHERE task = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        task,
        RUNS_KEPT);
    return run(id);
  }

  /// Part of a change.
  void finish(Run run, End end) {
    database.run(
        "UPDATE task_runs SET status = ?, written = ?, error = ?, finished = ? WHERE id = ?",
        end.status().name(),
        end.written(),
        end.error(),
        clock.millis(),
        run.id());
    database.run(
        "UPDATE tasks SET last_status = ?, last_error = ?, completed = max(completed, ?) WHERE id = ?",
        end.status().name(),
        end.error(),
        run.requested() == null ? run.scheduledFor().toEpochMilli() : 0,
        run.task());
  }

  static @Nullable Long millis(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli();
  }

  private static Task readTask(ResultSet row) throws SQLException {
    String lastStatus = row.getString("last_status");
    return new Task(
        row.getString("id"),
        row.getString("script"),
        new TaskOption(
            row.getString("name"),
            row.getString("every"),
            row.getString("cron"),
            row.getString("delay")),
        row.getString("description"),
        row.getString("token"),
        row.getString("owner"),
        row.getBoolean("active"),
        timeOrNull(row, "next"),
        time(row, "completed"),
        lastStatus == null ? null : Run.Status.valueOf(lastStatus),
        row.getString("last_error"),
        time(row, "created"),
        time(row, "updated"));
  }

  private static Run readRun(ResultSet row) throws SQLException {
    return new Run(
        row.getString("id"),
        row.getString("task"),
        Run.Status.valueOf(row.getString("status")),
        time(row, "scheduled_for"),
        timeOrNull(row, "requested"),
        timeOrNull(row, "started"),
        timeOrNull(row, "finished"),
        row.getInt("cuts"),
        row.getLong("written"),
        row.getString("error"));
  }

  private static Instant time(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column));
  }

  private static @Nullable Instant timeOrNull(ResultSet row, String column) throws SQLException {
    return row.getObject(column) == null ? null : time(row, column);
  }

  @Override
  public void close() {
    database.close();
  }
}
