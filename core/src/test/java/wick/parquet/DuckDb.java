package wick.parquet;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/// An independent reader and writer of Parquet.
public final class DuckDb {
  private static final Connection CONNECTION = connect();

  private DuckDb() {}

  private static Connection connect() {
    try {
      return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void export(String query, Path file, String options) throws SQLException {
    try (Statement statement = CONNECTION.createStatement()) {
      statement.execute("COPY (%s) TO '%s' (FORMAT parquet%s)".formatted(query, file, options));
    }
  }

  static List<List<Object>> query(String query) throws SQLException {
    try (Statement statement = CONNECTION.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<List<Object>> rows = new ArrayList<>();
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }
}
