package wick.store;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import wick.data.Text;
import wick.data.WickException;

/// The catalog's tables, and the version of the whole store's format.
final class CatalogFormat {
  /// A file is in the versions from `added` up to, but without, `removed`. Ties between files go by
  /// `id`. A restore may list one `name` twice. `litter` lists what must be deleted unless a commit
  /// claims it, so that nothing is ever deleted for being unknown.
  private static final String TABLES =
      """
      CREATE TABLE tables (
        id INTEGER PRIMARY KEY, bucket TEXT NOT NULL, name TEXT NOT NULL,
        version INTEGER NOT NULL DEFAULT 0, published INTEGER NOT NULL DEFAULT 0,
        oldest INTEGER NOT NULL DEFAULT 0, dropped INTEGER NOT NULL DEFAULT 0,
        UNIQUE (bucket, name));
      CREATE TABLE versions (
        table_id INTEGER NOT NULL, number INTEGER NOT NULL, time INTEGER NOT NULL,
        action TEXT NOT NULL, detail TEXT NOT NULL, rows_added INTEGER NOT NULL,
        rows_removed INTEGER NOT NULL, undoes INTEGER NOT NULL, definition TEXT,
        PRIMARY KEY (table_id, number));
      CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, table_id INTEGER NOT NULL, name TEXT NOT NULL,
        partition TEXT NOT NULL, form INTEGER NOT NULL, first INTEGER NOT NULL,
        last INTEGER NOT NULL, added INTEGER NOT NULL, removed INTEGER, removed_at INTEGER);
      CREATE INDEX files_by_table ON files (table_id, removed);
      CREATE INDEX files_by_name ON files (name);
      CREATE INDEX files_by_removal ON files (removed_at) WHERE removed_at IS NOT NULL;
      CREATE TABLE parts (
        name TEXT NOT NULL, width INTEGER NOT NULL, rows INTEGER NOT NULL, bytes INTEGER NOT NULL,
        checksum INTEGER NOT NULL, mixed INTEGER NOT NULL, pages BLOB NOT NULL,
        PRIMARY KEY (name, width));
      CREATE TABLE litter (path TEXT PRIMARY KEY)\
      """;

  /// `journal` is the position up to which a table's live writes are in its files. A `held` file
  /// waits for a rollover. A `brief` one is deleted soon after it is removed, and the versions that
  /// had it are then no longer `whole`.
  private static final String LIVE =
      """
      ALTER TABLE tables ADD journal INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE tables ADD repeats INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE versions ADD whole INTEGER NOT NULL DEFAULT 1;
      ALTER TABLE files ADD held INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE files ADD brief INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX brief_files ON files (removed_at) WHERE brief\
      """;

  /// What the server knows of its users. Every change raises `accounts_revision`, by which other
  /// processes know to read again. Times are in milliseconds.
  private static final String ACCOUNTS =
      """
      CREATE TABLE accounts_revision (number INTEGER NOT NULL);
      INSERT INTO accounts_revision VALUES (0);
      CREATE TABLE organisation (id TEXT PRIMARY KEY, name TEXT NOT NULL, created INTEGER NOT NULL);
      CREATE TABLE users (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, password_hash TEXT);
      CREATE TABLE buckets (
        id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, description TEXT NOT NULL,
        retention_seconds INTEGER NOT NULL, created INTEGER NOT NULL, updated INTEGER NOT NULL);
      CREATE TABLE deleted_buckets (name TEXT PRIMARY KEY, time INTEGER NOT NULL);
      CREATE TABLE tokens (
        id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, description TEXT NOT NULL,
        owner TEXT NOT NULL, active INTEGER NOT NULL, expires INTEGER, permissions TEXT NOT NULL,
        created INTEGER NOT NULL, updated INTEGER NOT NULL)\
      """;

  /// Which pipeline last had each table, and when each last rolled over, in milliseconds.
  private static final String PIPELINES =
      """
      CREATE TABLE pipeline_tables (
        bucket TEXT NOT NULL, name TEXT NOT NULL, pipeline TEXT NOT NULL, PRIMARY KEY (bucket, name));
      CREATE TABLE rollovers (pipeline TEXT PRIMARY KEY, time INTEGER NOT NULL)\
      """;

  /// A task's `next` is the scheduled time of its next run, and `due` when that may start. Its
  /// `turn` rises with each start. Times are in milliseconds. A run's log is made of its columns.
  private static final String TASKS =
      """
      CREATE TABLE task_ids (last INTEGER NOT NULL);
      INSERT INTO task_ids VALUES (0);
      CREATE TABLE tasks (
        id TEXT PRIMARY KEY, token TEXT NOT NULL, owner TEXT NOT NULL, active INTEGER, next INTEGER,
        due INTEGER, turn TEXT, completed INTEGER NOT NULL, created INTEGER NOT NULL,
        updated INTEGER, name TEXT, every TEXT, cron TEXT, delay TEXT, last_status TEXT,
        last_error TEXT, description TEXT, script TEXT);
      CREATE INDEX tasks_by_due ON tasks (due);
      CREATE TABLE task_runs (
        id TEXT PRIMARY KEY, task TEXT NOT NULL, status TEXT NOT NULL,
        scheduled_for INTEGER NOT NULL, requested INTEGER, started INTEGER, finished INTEGER,
        cuts INTEGER NOT NULL DEFAULT 0, unwanted INTEGER NOT NULL DEFAULT 0, written INTEGER,
        error TEXT);
      CREATE INDEX runs_by_task ON task_runs (task, id);
      CREATE INDEX open_runs ON task_runs (task, id) WHERE finished IS NULL\
      """;

  /// For each format, the statements that make it of the one before.
  private static final List<List<String>> STEPS =
      List.of(List.of(TABLES), List.of(LIVE, ACCOUNTS, PIPELINES, TASKS));

  /// Covers the catalog, the indexes in it, the summaries, the journal and the layout of folders.
  static final int VERSION = STEPS.size();

  private CatalogFormat() {}

  /// Whether the catalog is of this format. Refuses a newer one.
  static boolean isReady(Database database, Path store) {
    long version = database.number("PRAGMA user_version");
    if (version > VERSION) {
      throw new WickException(
          Text.format(
              "the store %s has format %d, and this release of Wick knows only up to %d",
              store, version, VERSION),
          "use the newer release that wrote it");
    }
    return version == VERSION;
  }

  /// Makes the tables, or brings those of an earlier format up to date, in one transaction.
  static void upgrade(Database database) {
    database.run("PRAGMA journal_mode = WAL");
    database.atomically(() -> {
      STEPS.stream()
          .skip(database.number("PRAGMA user_version"))
          .flatMap(List::stream)
          .flatMap(statements -> Stream.of(statements.split(";", -1)))
          .forEach(database::run);
      database.run("PRAGMA user_version = " + VERSION);
    });
  }
}
