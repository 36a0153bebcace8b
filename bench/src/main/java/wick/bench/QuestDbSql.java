package wick.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import wick.data.Text;

/// What QuestDB is told and asked.
final class QuestDbSql {
  private QuestDbSql() {}

  /// @param export writes the ticks in time order to the Parquet file that it is given
  static void build(Path root, IOConsumer<Path> export) throws IOException {
    Path ticks = Files.createDirectories(QuestDbServer.imports(root)).resolve("ticks.parquet");
    export.accept(ticks);
    try (QuestDbServer server = new QuestDbServer(root, QuestDbServer.Commits.UNSYNCED)) {
      // Without the write-ahead log, the rows are in the table when the statement returns.
      server.execute(
          """
          CREATE TABLE ticks AS (SELECT * FROM read_parquet('ticks.parquet')),
            CAST(sym AS SYMBOL CAPACITY 8192)
          TIMESTAMP(time) PARTITION BY MONTH BYPASS WAL
          """);
      server.execute("ALTER TABLE ticks ALTER COLUMN sym ADD INDEX");
    }
    Files.delete(ticks);
  }

  /// A table for line protocol, which needs the write-ahead log.
  static String create(String table, Feed.Shape shape) {
    return Text.format(
        "CREATE TABLE %s (time TIMESTAMP, %s) TIMESTAMP(time) PARTITION BY DAY WAL",
        table, shape.columnsSql());
  }

  static String select(Question question, String table, Layout layout) {
    return switch (question) {
      case Job.Bars bars ->
          Text.format(
              """
              SELECT time, sym, first(%1$s) AS open, max(%1$s) AS high,
                min(%1$s) AS low, last(%1$s) AS close, %2$s, count() AS count
              FROM %3$s SAMPLE BY %4$s ORDER BY sym, time
              """,
              layout.price(), layout.sumsSql(), table, bars.every());
      case Question.Span span ->
          Text.format(
              "SELECT * FROM %s WHERE sym = '%s' AND time >= '%s' AND time < '%s'",
              table, span.symbol(), span.from(), span.before());
      case Question.Last _ ->
          "SELECT * FROM " + table + " LATEST ON time PARTITION BY sym ORDER BY sym";
    };
  }
}
