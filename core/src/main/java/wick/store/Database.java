package wick.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import wick.data.DiskException;
import wick.data.WickException;

/// One connection to a SQLite file. Any thread may use it.
public final class Database implements AutoCloseable {
  private static final int BUSY_MILLIS = 120_000;

  private final Path file;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  /// Makes a value of the current row.
  @FunctionalInterface
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  Database(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setGetGeneratedKeys(false);
    try {
      // As a URI, since the driver would take a question mark in a plain path for its options.
      this.connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /// One more connection to the same file.
  Database another() {
    return new Database(file);
  }

  /// Runs a statement, and gives the rows that it returns.
  public synchronized <T> List<T> all(Row<T> reader, String sql, @Nullable Object... arguments) {
    try {
      PreparedStatement statement = statements.remove(sql);
      statement = statement == null ? connection.prepareStatement(sql) : statement;
      for (int index = 0; index < arguments.length; index++) {
        statement.setObject(index + 1, arguments[index]);
      }
      List<T> values = new ArrayList<>();
      if (statement.execute()) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            values.add(reader.read(rows));
          }
        }
      }
      statements.put(sql, statement); // Not before, since a failure closes it.
      return values;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  public <T> @Nullable T first(Row<T> reader, String sql, @Nullable Object... arguments) {
    List<T> values = all(reader, sql, arguments);
    return values.isEmpty() ? null : values.getFirst();
  }

  public long number(String sql, @Nullable Object... arguments) {
    return all(row -> row.getLong(1), sql, arguments).getFirst();
  }

  public void run(String sql, @Nullable Object... arguments) {
    List<Boolean> _ = all(_ -> true, sql, arguments);
  }

  /// Does all of `work` or none, and returns once it is on disk.
  public synchronized void atomically(Runnable work) {
    run("BEGIN IMMEDIATE");
    try {
      work.run();
      run("COMMIT");
    } catch (RuntimeException | Error e) {
      try {
        run("ROLLBACK");
      } catch (WickException again) {
        e.addSuppressed(again); // SQLite has rolled back by itself.
      }
      throw e;
    }
  }

  private WickException failure(SQLException cause) {
    return new DiskException(
        new WickException(
            "cannot use the catalog " + file + ": " + cause.getMessage(),
            "check the disk's room and the file's permissions or, if it is damaged, use a backup",
            cause));
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
