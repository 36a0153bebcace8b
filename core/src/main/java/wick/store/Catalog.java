package wick.store;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.WickException;

/// What the catalog knows, and the changes to it. Any thread may use it.
final class Catalog implements AutoCloseable {
  private static final String HEADS =
      "SELECT id, bucket, name, version, published, oldest, dropped FROM tables ";

  private static final String PART = "name, width, rows, bytes, checksum, mixed";

  private final Database database;
  private final Path data;

  /// A connection of its own, so that no reader waits while a commit is synced.
  private @Nullable Database writer;

  /// `data` is the folder that files' names count from.
  Catalog(Database database, Path data) {
    this.database = database;
    this.data = data;
  }

  private synchronized Database writer() {
    writer = writer == null ? database.another() : writer;
    return writer;
  }

  @Nullable Head head(TableName name) {
    return database.first(
        Catalog::head, HEADS + "WHERE bucket = ? AND name = ?", name.bucket(), name.name());
  }

  List<Head> heads() {
    return database.all(Catalog::head, HEADS + "ORDER BY bucket, name");
  }

  List<Head> unpublished() {
    return database.all(Catalog::head, HEADS + "WHERE published != version");
  }

  /// The tables that keep files which were removed before `time`.
  List<Head> withRemovalsBefore(long time) {
    return database.all(
        Catalog::head,
        HEADS + "WHERE id IN (SELECT table_id FROM files WHERE removed_at < ?)",
        time);
  }

  private static Head head(ResultSet row) throws SQLException {
    return new Head(
        row.getLong(1),
        new TableName(row.getString(2), row.getString(3)),
        row.getLong(4),
        row.getLong(5),
        row.getLong(6),
        row.getBoolean(7));
  }

  List<Version> versions(Head head) {
    return database.all(
        row ->
            new Version(
                row.getLong(1),
                row.getLong(2),
                Version.Action.valueOf(row.getString(3)),
                row.getString(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7)),
        "SELECT number, time, action, detail, rows_added, rows_removed, undoes FROM versions WHERE table_id = ? ORDER BY number",
        head.id());
  }

  /// The last version made at or before `time`, or 0.
  long versionAt(Head head, long time) {
    return database.number(
        "SELECT max(number) FROM versions WHERE table_id = ? AND time <= ?", head.id(), time);
  }

  /// Null where the table did not exist at that version.
  ///
  /// @param known an earlier snapshot, whose files are used again for the indexes that they hold
  @Nullable Snapshot snapshot(Head head, long version, @Nullable Snapshot known) {
    String definition =
        database.first(
            row -> row.getString(1),
            "SELECT definition FROM versions WHERE table_id = ? AND number = ? AND definition NOT NULL",
            head.id(),
            version);
    if (definition == null) {
      return null;
    }
    Map<Long, StoredFile> files = new LinkedHashMap<>();
    for (StoredFile piece :
        database.all(
            this::fileOfOnePart,
            "SELECT "
                + PART
                + """
                , id, partition, form, first, last FROM files JOIN parts USING (name)
                WHERE table_id = ?1 AND added <= ?2 AND (removed IS NULL OR removed > ?2) ORDER BY id, width\
                """,
            head.id(),
            version)) {
      files.merge(piece.id(), piece, (file, more) -> file.withSummary(more.ticks()));
    }
    if (known != null) {
      known.files().forEach(file -> files.replace(file.id(), file));
    }
    return new Snapshot(
        head.name(),
        version,
        DefinitionText.read(definition),
        List.copyOf(files.values()),
        new Memo<>());
  }

  private StoredFile fileOfOnePart(ResultSet row) throws SQLException {
    return new StoredFile(
        row.getLong(7),
        row.getString(1),
        row.getString(8),
        row.getLong(9),
        row.getLong(10),
        row.getLong(11),
        part(row),
        List.of());
  }

  /// Reads the columns of [#PART], which come first.
  private Part part(ResultSet row) throws SQLException {
    String name = row.getString(1);
    long width = row.getLong(2);
    return new Part(
        Part.path(data, name, width),
        width,
        row.getInt(3),
        row.getLong(4),
        row.getLong(5),
        row.getBoolean(6),
        () -> index(name, width));
  }

  private byte[] index(String name, long width) {
    byte[] index =
        database.first(
            row -> row.getBytes(1),
            "SELECT pages FROM parts WHERE name = ? AND width = ?",
            name,
            width);
    if (index == null) {
      throw new WickException("the version being read has just expired", "ask for a later one");
    }
    return index;
  }

  /// Adds a version, and takes `claimed` off the litter, in one transaction.
  ///
  /// @param definition null for a drop
  /// @param added in the order of their ties
  void commit(
      TableName name,
      Version version,
      @Nullable TableDefinition definition,
      List<StoredFile> removed,
      List<StoredFile> added,
      @Nullable String claimed) {
    writer()
        .atomically(() -> {
          writer()
              .run(
                  "INSERT OR IGNORE INTO tables (bucket, name) VALUES (?, ?)",
                  name.bucket(),
                  name.name());
          long table =
              writer()
                  .number(
                      "SELECT id FROM tables WHERE bucket = ? AND name = ?",
                      name.bucket(),
                      name.name());
          long number = version.number();
          writer()
              .run(
                  "UPDATE tables SET version = ?, dropped = ? WHERE id = ?",
                  number,
                  definition == null,
                  table);
          writer()
              .run(
                  "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  table,
                  number,
                  version.time(),
                  version.action().name(),
                  version.detail(),
                  version.rowsAdded(),
                  version.rowsRemoved(),
                  version.undoes(),
                  definition == null ? null : DefinitionText.write(definition));
          for (StoredFile file : removed) {
            writer()
                .run(
                    "UPDATE files SET removed = ?, removed_at = ? WHERE id = ?",
                    number,
                    version.time(),
                    file.id());
          }
          added.forEach(file -> add(table, number, file));
          if (claimed != null) {
            removeLitter(claimed);
          }
        });
  }

  private void add(long table, long version, StoredFile file) {
    writer()
        .run(
            "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            table,
            file.name(),
            file.partition(),
            file.form(),
            file.first(),
            file.last(),
            version);
    for (Part part : file.isStaged() ? file.parts() : List.<Part>of()) {
      writer()
          .run(
              "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)",
              file.name(),
              part.width(),
              part.rows(),
              part.bytes(),
              part.checksum(),
              part.isMixed(),
              part.encodedIndex());
    }
  }

  /// The time of the table's latest version.
  long lastChange(Head head) {
    return database.number(
        "SELECT time FROM versions WHERE table_id = ? AND number = ?", head.id(), head.version());
  }

  void setPublished(Head head, long version) {
    writer().run("UPDATE tables SET published = ? WHERE id = ?", version, head.id());
  }

  /// Forgets the files that were removed before `time`, and lists them as litter.
  void expire(Head head, long time) {
    writer()
        .atomically(() -> {
          long oldest =
              writer()
                  .number(
                      "SELECT max(removed) FROM files WHERE table_id = ? AND removed_at < ?",
                      head.id(),
                      time);
          writer().run("UPDATE tables SET oldest = max(oldest, ?) WHERE id = ?", oldest, head.id());
          for (String name :
              writer()
                  .all(
                      row -> row.getString(1),
                      "DELETE FROM files WHERE table_id = ? AND removed <= ? RETURNING name",
                      head.id(),
                      oldest)) {
            writer()
                .all(
                    row -> Part.path(data, name, row.getLong(1)),
                    "DELETE FROM parts WHERE name = ?1 AND ?1 NOT IN (SELECT name FROM files WHERE name = ?1) RETURNING width",
                    name)
                .forEach(path -> addLitter(data.relativize(path).toString()));
          }
        });
  }

  /// The paths, within the data folder, that are to be deleted.
  List<String> litter() {
    return database.all(row -> row.getString(1), "SELECT path FROM litter");
  }

  boolean isLitter(String path) {
    return database.number("SELECT count(*) FROM litter WHERE path = ?", path) > 0;
  }

  void addLitter(String path) {
    writer().run("INSERT OR IGNORE INTO litter VALUES (?)", path);
  }

  void removeLitter(String path) {
    writer().run("DELETE FROM litter WHERE path = ?", path);
  }

  /// A part that some version needs.
  record Kept(Part part, boolean isCurrent) {}

  List<Kept> keptParts() {
    return database.all(
        row -> new Kept(part(row), row.getBoolean(7)),
        "SELECT "
            + PART
            + ", max(removed IS NULL) FROM parts JOIN files USING (name) GROUP BY name, width");
  }

  /// Writes the catalog as it is at one instant to a new file.
  void copyTo(Path file) {
    try (Database own = database.another()) {
      own.run("VACUUM INTO ?", file.toString());
    }
  }

  /// What SQLite finds wrong with its own file.
  List<String> faults() {
    try (Database own = database.another()) {
      return own.all(row -> row.getString(1), "PRAGMA integrity_check").stream()
          .filter(finding -> !finding.equals("ok"))
          .toList();
    }
  }

  @Override
  public synchronized void close() {
    try (database) {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
