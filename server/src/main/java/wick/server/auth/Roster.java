package wick.server.auth;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.store.Database;

/// All the accounts at one revision, each kind in the order made.
///
/// @param users by id
/// @param buckets by name
/// @param tokens by the hash of the secret
record Roster(
    long revision,
    @Nullable Organisation organisation,
    Map<String, User> users,
    Map<String, Bucket> buckets,
    Map<String, Token> tokens) {

  static long revisionIn(Database database) {
    return database.number("SELECT number FROM accounts_revision");
  }

  /// Reads again where a change came in between, so that the parts fit each other.
  static Roster read(Database database) {
    while (true) {
      long revision = revisionIn(database);
      Roster roster =
          new Roster(
              revision,
              database.first(Roster::organisation, "SELECT * FROM organisation"),
              map(database, "SELECT * FROM users ORDER BY rowid", "id", Roster::user),
              map(database, "SELECT * FROM buckets ORDER BY rowid", "name", Roster::bucket),
              map(
                  database,
                  "SELECT tokens.*, users.name AS owner_name FROM tokens"
                      + " JOIN users ON users.id = owner ORDER BY tokens.rowid",
                  "hash",
                  Roster::token));
      if (revisionIn(database) == revision) {
        return roster;
      }
    }
  }

  private static <T> Map<String, T> map(
      Database database, String query, String key, Database.Row<T> reader) {
    Map<String, T> values = new LinkedHashMap<>();
    database
        .all(row -> Map.entry(row.getString(key), reader.read(row)), query)
        .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    return values;
  }

  private static Organisation organisation(ResultSet row) throws SQLException {
    return new Organisation(row.getString("id"), row.getString("name"), time(row, "created"));
  }

  private static User user(ResultSet row) throws SQLException {
    return new User(row.getString("id"), row.getString("name"));
  }

  private static Bucket bucket(ResultSet row) throws SQLException {
    long seconds = row.getLong("retention_seconds");
    return new Bucket(
        row.getString("id"),
        row.getString("name"),
        row.getString("description"),
        seconds == 0 ? null : Duration.ofSeconds(seconds),
        time(row, "created"),
        time(row, "updated"));
  }

  private static Token token(ResultSet row) throws SQLException {
    return new Token(
        row.getString("id"),
        row.getString("description"),
        new User(row.getString("owner"), row.getString("owner_name")),
        row.getBoolean("active"),
        row.getObject("expires") == null ? null : time(row, "expires"),
        row.getString("permissions").lines().map(Permission::parse).toList(),
        time(row, "created"),
        time(row, "updated"));
  }

  private static Instant time(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column));
  }
}
