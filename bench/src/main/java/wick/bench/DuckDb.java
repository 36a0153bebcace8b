package wick.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import wick.data.WickException;

/// Runs SQL in a fresh DuckDB database in memory.
final class DuckDb {
  /// Nothing is fetched, and no result depends on the machine's zone.
  private static final String SETTINGS =
      "SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'";

  private interface Use<T> {
    T apply(Statement statement) throws SQLException;
  }

  private DuckDb() {}

  /// Returns the nanoseconds that `sql` took, apart from opening and closing the database.
  static long execute(String sql) {
    return with(statement -> {
      long began = System.nanoTime();
      statement.execute(sql);
      return System.nanoTime() - began;
    });
  }

  /// The first column of the result, as text.
  static List<String> column(String sql) {
    return with(statement -> {
      List<String> values = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery(sql)) {
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    });
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  static Connection connect() {
    try {
      Connection connection = DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=false");
      try (Statement statement = connection.createStatement()) {
        statement.execute(SETTINGS);
      }
      return connection;
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  static WickException failed(SQLException e) {
    return new WickException("DuckDB failed: " + e.getMessage(), "check the file it names", e);
  }

  private static <T> T with(Use<T> use) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      return use.apply(statement);
    } catch (SQLException e) {
      throw failed(e);
    }
  }
}
