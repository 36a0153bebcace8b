package wick.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import wick.data.Text;

/// DuckDB in this process, on a database of its own.
final class DuckDbEngine implements Engine {
  private final Connection connection = DuckDb.connect();
  private final Layout layout;

  DuckDbEngine(Path database, Layout layout) {
    this.layout = layout;
    execute(DuckDbSql.use(database));
  }

  /// Sorted rows let it skip row groups, and it groups by an enum quicker than by text.
  static void build(Path loaded, Path database) {
    DuckDb.execute(
        DuckDbSql.use(loaded)
            + Text.format(
                """
                ATTACH %s AS tuned; USE tuned;
                CREATE TYPE symbol AS ENUM (SELECT DISTINCT sym FROM store.ticks ORDER BY sym);
                CREATE TABLE ticks AS
                  SELECT * REPLACE (sym::symbol AS sym) FROM store.ticks ORDER BY sym, time;
                CHECKPOINT tuned
                """,
                DuckDb.literal(database)));
  }

  @Override
  public List<String> wordings(Question question) {
    return switch (question) {
      case Job.Bars bars -> List.of(DuckDbSql.select(bars, layout, "ticks"));
      // The table is in order, and DuckDB keeps that without being asked to sort.
      case Question.Span span ->
          List.of(
              Text.format(
                  "FROM ticks WHERE sym = '%s'::symbol AND time >= '%s' AND time < '%s'",
                  span.symbol(), span.from(), span.before()));
      case Question.Last _ ->
          List.of(
              """
              SELECT max(time) AS time, sym, arg_max(COLUMNS(* EXCLUDE (time, sym)), ticks.time)
              FROM ticks GROUP BY sym ORDER BY sym
              """,
              """
              FROM ticks SEMI JOIN (SELECT sym, max(time) AS time FROM ticks GROUP BY sym)
              USING (sym, time) ORDER BY sym
              """,
              "FROM ticks WHERE rowid IN (SELECT max(rowid) FROM ticks GROUP BY sym) ORDER BY sym");
    };
  }

  /// The driver does not stream, so the whole result is in DuckDB's memory when it returns.
  @Override
  public long time(String query) {
    long began = System.nanoTime();
    execute(query);
    return System.nanoTime() - began;
  }

  @Override
  public void save(String query, Path answer) {
    execute(DuckDbSql.copy(query, answer));
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw DuckDb.failed(e);
    }
  }

  private void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw DuckDb.failed(e);
    }
  }
}
