package wick.store;

import java.nio.file.Path;
import java.util.stream.Stream;
import wick.data.Text;
import wick.data.WickException;

/// The catalog's tables, and the version of the whole store's format.
final class CatalogFormat {
  /// Covers the catalog, the indexes in it, the summaries and the layout of folders.
  static final int VERSION = 1;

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

  private CatalogFormat() {}

  /// Whether the tables are there. Refuses a newer format.
  static boolean isReady(Database database, Path store) {
    long version = database.number("PRAGMA user_version");
    if (version > VERSION) {
      throw new WickException(
          Text.format(
              "the store %s has format %d, and this release of Wick knows only up to %d",
              store, version, VERSION),
          "use the newer release that wrote it");
    }
    return version > 0;
  }

  static void create(Database database) {
    database.run("PRAGMA journal_mode = WAL");
    database.atomically(() -> {
      Stream.of(TABLES.split(";", -1)).forEach(database::run);
      database.run("PRAGMA user_version = " + VERSION);
    });
  }
}
