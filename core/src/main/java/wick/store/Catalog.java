package wick.store;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.WickException;

/// What the catalog knows. Any thread may use it.
final class Catalog implements AutoCloseable {
  private static final String HEADS =
      "SELECT id, bucket, name, version, published, oldest, dropped, journal, repeats FROM tables ";

  private static final String PART = "name, width, rows, bytes, checksum, mixed";

  private final Database database;
  private final Path data;

  private @Nullable CatalogWriter writer;

  /// `data` is the folder that files' names count from.
  Catalog(Database database, Path data) {
    this.database = database;
    this.data = data;
  }

  /// It has a connection of its own, so that no reader waits while a commit is synced.
  synchronized CatalogWriter writer() {
    writer = writer == null ? new CatalogWriter(database.another(), data) : writer;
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

  /// The tables that keep files which were removed before `time`, or brief ones before `briefTime`.
  List<Head> withRemovalsBefore(long time, long briefTime) {
    return database.all(
        Catalog::head,
        HEADS
            + """
            WHERE id IN (SELECT table_id FROM files WHERE removed_at < ?
              UNION SELECT table_id FROM files WHERE brief AND removed_at < ?)\
            """,
        time,
        briefTime);
  }

  private static Head head(ResultSet row) throws SQLException {
    return new Head(
        row.getLong(1),
        new TableName(row.getString(2), row.getString(3)),
        row.getLong(4),
        row.getLong(5),
        row.getLong(6),
        row.getBoolean(7),
        new Flushed(row.getLong(8), row.getLong(9)));
  }

  /// The versions after `after`.
  List<Version> versions(Head head, long after) {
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
        "SELECT number, time, action, detail, rows_added, rows_removed, undoes FROM versions WHERE table_id = ? AND number > ? ORDER BY number",
        head.id(),
        after);
  }

  /// The last version made at or before `time`, or 0.
  long versionAt(Head head, long time) {
    return database.number(
        "SELECT max(number) FROM versions WHERE table_id = ? AND time <= ?", head.id(), time);
  }

  /// The first version from `version` on that still has all its files.
  long firstWhole(Head head, long version) {
    return database.number(
        "SELECT min(number) FROM versions WHERE table_id = ? AND number >= ? AND whole",
        head.id(),
        version);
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
    TableDefinition read = DefinitionText.read(definition);
    List<StoredFile> files = files(head, version, false, known == null ? List.of() : known.files());
    List<StoredFile> held = files(head, version, true, known == null ? List.of() : known.held());
    return new Snapshot(
        head.name(),
        version,
        read,
        files,
        held,
        new Backlog(0, StoredFile.rows(held), 0),
        new Memo<>());
  }

  private List<StoredFile> files(Head head, long version, boolean held, List<StoredFile> known) {
    Map<Long, StoredFile> files = new LinkedHashMap<>();
    for (StoredFile piece :
        database.all(
            this::fileOfOnePart,
            "SELECT "
                + PART
                + """
                , id, partition, form, first, last FROM files JOIN parts USING (name)
                WHERE table_id = ?1 AND added <= ?2 AND (removed IS NULL OR removed > ?2) AND held = ?3
                ORDER BY id, width\
                """,
            head.id(),
            version,
            held)) {
      files.merge(piece.id(), piece, (file, more) -> file.withSummary(more.ticks()));
    }
    known.forEach(file -> files.replace(file.id(), file));
    return List.copyOf(files.values());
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
        new Part.Blob(Part.path(data, name, width), row.getLong(4), row.getLong(5), null),
        width,
        row.getInt(3),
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

  /// The time of the table's latest version.
  long lastChange(Head head) {
    return database.number(
        "SELECT time FROM versions WHERE table_id = ? AND number = ?", head.id(), head.version());
  }

  /// The paths, within the data folder, that are to be deleted.
  List<String> litter() {
    return database.all(row -> row.getString(1), "SELECT path FROM litter");
  }

  boolean isLitter(String path) {
    return database.number("SELECT count(*) FROM litter WHERE path = ?", path) > 0;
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
