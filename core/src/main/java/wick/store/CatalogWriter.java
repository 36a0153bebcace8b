package wick.store;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The changes to the catalog. Each is on disk when it returns. Any thread may use it.
final class CatalogWriter implements AutoCloseable {
  private final Database database;
  private final Path data;

  /// One version.
  ///
  /// @param definition null for a drop
  /// @param claimed the folder of its new files, which is taken off the litter
  record Change(
      Version version,
      @Nullable TableDefinition definition,
      Relisting shown,
      Relisting held,
      @Nullable Flushed flushed,
      @Nullable String claimed) {}

  CatalogWriter(Database database, Path data) {
    this.database = database;
    this.data = data;
  }

  void commit(TableName name, Change change) {
    database.atomically(() -> {
      long table = addVersion(name, change.version(), change.definition());
      relist(table, change.version(), change.shown(), false);
      relist(table, change.version(), change.held(), true);
      if (change.flushed() != null) {
        setFlushed(name, change.flushed());
      }
      if (change.claimed() != null) {
        removeLitter(change.claimed());
      }
    });
  }

  private long addVersion(TableName name, Version version, @Nullable TableDefinition definition) {
    long table =
        database.number(
            """
            INSERT INTO tables (bucket, name, version, dropped) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET version = ?3, dropped = ?4, repeats = iif(?4, 0, repeats)
            RETURNING id\
            """,
            name.bucket(),
            name.name(),
            version.number(),
            definition == null);
    database.run(
        "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, TRUE)",
        table,
        version.number(),
        version.time(),
        version.action().name(),
        version.detail(),
        version.rowsAdded(),
        version.rowsRemoved(),
        version.undoes(),
        definition == null ? null : DefinitionText.write(definition));
    return table;
  }

  private void relist(long table, Version version, Relisting files, boolean held) {
    for (StoredFile file : files.removed()) {
      database.run(
          "UPDATE files SET removed = ?, removed_at = ?, brief = ? WHERE id = ?",
          version.number(),
          version.time(),
          version.action().isLive() && !mayBeRestored(file, version.time()),
          file.id());
    }
    for (StoredFile file : files.added()) {
      database.run(
          "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?, FALSE)",
          table,
          file.name(),
          file.partition(),
          file.form(),
          file.first(),
          file.last(),
          version.number(),
          held);
      for (Part part : file.isStaged() ? file.parts() : List.<Part>of()) {
        database.run(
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
  }

  /// Undoing a version takes the files that it added.
  private boolean mayBeRestored(StoredFile file, long now) {
    return database
        .all(
            row ->
                !Version.Action.valueOf(row.getString(1)).isLive()
                    && row.getLong(2) > now - Store.RESTORABLE.toNanos(),
            "SELECT action, time FROM files JOIN versions USING (table_id) WHERE id = ? AND number = added",
            file.id())
        .getFirst();
  }

  void setFlushed(TableName name, Flushed flushed) {
    database.run(
        "UPDATE tables SET journal = ?, repeats = ? WHERE bucket = ? AND name = ?",
        flushed.position(),
        flushed.repeats(),
        name.bucket(),
        name.name());
  }

  void setPublished(Head head, long version) {
    database.run("UPDATE tables SET published = ? WHERE id = ?", version, head.id());
  }

  /// Forgets the files that were removed before `time`, and the brief ones before `briefTime`, and
  /// lists them as litter.
  void expire(Head head, long time, long briefTime) {
    record Expired(String name, long added, long removed, boolean wasShown) {}
    database.atomically(() -> {
      long oldest =
          database.number(
              "SELECT max(removed) FROM files WHERE table_id = ? AND removed_at < ?",
              head.id(),
              time);
      database.run("UPDATE tables SET oldest = max(oldest, ?) WHERE id = ?", oldest, head.id());
      for (Expired file :
          database.all(
              row ->
                  new Expired(row.getString(1), row.getLong(2), row.getLong(3), !row.getBoolean(4)),
              """
              DELETE FROM files WHERE table_id = ? AND (removed <= ? OR (brief AND removed_at < ?))
              RETURNING name, added, removed, held\
              """,
              head.id(),
              oldest,
              briefTime)) {
        if (file.wasShown() && file.removed() > oldest) {
          database.run(
              "UPDATE versions SET whole = FALSE WHERE table_id = ? AND number >= ? AND number < ? AND whole",
              head.id(),
              file.added(),
              file.removed());
        }
        database
            .all(
                row -> Part.path(data, file.name(), row.getLong(1)),
                "DELETE FROM parts WHERE name = ?1 AND ?1 NOT IN (SELECT name FROM files WHERE name = ?1) RETURNING width",
                file.name())
            .forEach(path -> addLitter(data.relativize(path).toString()));
      }
    });
  }

  void addLitter(String path) {
    database.run("INSERT OR IGNORE INTO litter VALUES (?)", path);
  }

  void removeLitter(String path) {
    database.run("DELETE FROM litter WHERE path = ?", path);
  }

  @Override
  public void close() {
    database.close();
  }
}
