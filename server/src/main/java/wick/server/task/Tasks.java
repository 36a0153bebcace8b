package wick.server.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;
import wick.flux.Flux;
import wick.server.auth.Action;
import wick.server.auth.Caller;
import wick.server.auth.Denial;
import wick.server.auth.Labels;
import wick.server.auth.Permission;
import wick.server.auth.Token;
import wick.store.Database;
import wick.store.Store;

/// The tasks of a store, as far as each caller may see and change them. Thread-safe.
public final class Tasks implements AutoCloseable {
  static final int MOST = 1_000;
  static final int SCRIPT_CHARACTERS = 100_000;

  private final Ledger ledger;
  private final Database database;

  /// What to set. Null leaves a thing as it is. `option` is applied to the script.
  public record Edit(
      @Nullable String script,
      TaskOption option,
      @Nullable String description,
      @Nullable Boolean active) {}

  public Tasks(Store store) {
    this.ledger = new Ledger(store);
    this.database = ledger.database();
  }

  /// The oldest first, from after the id `after`. Each is read when the stream comes to it.
  public Stream<Task> list(Caller caller, String after) {
    return database
        .all(row -> row.getString(1), "SELECT id FROM tasks WHERE id > ? ORDER BY id", after)
        .stream()
        .flatMap(id -> Stream.ofNullable(ledger.task(id)))
        .filter(task -> task.isOpenTo(caller, Action.READ));
  }

  public Task get(Caller caller, String id) {
    return find(caller, id, Action.READ);
  }

  /// The task will run with the rights of the caller's token.
  public Task create(Caller caller, Edit edit) {
    require(caller, Action.WRITE, null);
    Flux script = checked(requireNonNullElse(edit.script(), ""), edit.option());
    return ledger.change(() -> {
      if (database.number("SELECT count(*) FROM tasks") >= MOST) {
        throw new WickException(
            Text.format("the store has its limit of %,d tasks", MOST),
            "delete some, or merge their scripts");
      }
      String id = ledger.newId();
      database.run(
          "INSERT INTO tasks (id, token, owner, completed, created) VALUES (?1, ?2, ?3, ?4, ?4)",
          id,
          caller.token().id(),
          caller.token().owner().id(),
          ledger.now().toEpochMilli());
      String description = requireNonNullElse(edit.description(), "");
      return save(id, script, description, requireNonNullElse(edit.active(), true), ledger.now());
    });
  }

  /// A new script hands the task to the caller's token. A new name or schedule does not, lest an
  /// operator lend rights to a script unread. Runs that are owed stay so, unless it is made
  /// inactive.
  public Task update(Caller caller, String id, Edit edit) {
    return ledger.change(() -> {
      Task old = find(caller, id, Action.WRITE);
      String source = requireNonNullElse(edit.script(), old.script());
      if (!source.equals(old.script())) {
        Token token = caller.token();
        database.run(
            "UPDATE tasks SET token = ?, owner = ? WHERE id = ?",
            token.id(),
            token.owner().id(),
            id);
      }
      Instant now = ledger.now();
      Instant next = old.next();
      return save(
          id,
          checked(source, edit.option()),
          requireNonNullElse(edit.description(), old.description()),
          requireNonNullElse(edit.active(), old.active()),
          next == null || next.isAfter(now) ? startOf(old, now) : next.minusSeconds(1));
    });
  }

  /// With a negative offset, runs that are scheduled after `now` may be done already.
  private static Instant startOf(Task task, Instant now) {
    return task.latestCompleted().isAfter(now) ? task.latestCompleted() : now;
  }

  /// Deletes its runs too, and ends one that is under way.
  public void delete(Caller caller, String id) {
    database.atomically(() -> {
      Task _ = find(caller, id, Action.WRITE);
      database.run("DELETE FROM task_runs WHERE task = ?", id);
      database.run("DELETE FROM tasks WHERE id = ?", id);
    });
  }

  public Runs runs() {
    return new Runs(this, ledger);
  }

  /// A task that the caller may not even see is as good as missing.
  Task find(Caller caller, String id, Action action) {
    require(caller, action, id);
    Task task = ledger.task(id);
    if (task != null && task.isOpenTo(caller, action)) {
      return task;
    }
    if (task != null && task.isOpenTo(caller, Action.READ)) {
      throw new Denial(
          Denial.Kind.FORBIDDEN,
          "this token may not change the tasks of others",
          "use one that may read and write all buckets");
    }
    throw new Denial(Denial.Kind.NOT_FOUND, "task not found", "list the tasks for their ids");
  }

  private Task save(String id, Flux script, String description, boolean active, Instant runsAfter) {
    TaskOption option = TaskOption.of(script);
    database.run(
        "UPDATE tasks SET script = ?, name = ?, every = ?, cron = ?, delay = ?, description = ?,"
            + " active = ?, updated = ?, next = NULL, due = NULL WHERE id = ?",
        script.source(),
        option.name(),
        option.every(),
        option.cron(),
        option.offset(),
        Labels.description(description),
        active,
        ledger.now().toEpochMilli(),
        id);
    if (active) {
      ledger.scheduleAfter(id, option, runsAfter);
    }
    return requireNonNull(ledger.task(id));
  }

  private static Flux checked(String source, TaskOption option) {
    if (source.length() > SCRIPT_CHARACTERS) {
      throw new UsageException(
          Text.format("a task's script may have at most %,d characters", SCRIPT_CHARACTERS),
          "split it into several tasks");
    }
    Flux script = option.applyTo(Flux.parse(source));
    TaskOption _ = TaskOption.of(script);
    script.checkNames();
    return script;
  }

  private static void require(Caller caller, Action action, @Nullable String id) {
    if (!caller.may(action, Permission.TASKS, id)) {
      throw new Denial(
          Denial.Kind.FORBIDDEN,
          "this token may not " + action + " tasks",
          "use one made with wick token --tasks");
    }
  }

  @Override
  public void close() {
    ledger.close();
  }
}
