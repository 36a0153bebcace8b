package wick.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import wick.data.Text;

/// QuestDB as a server. Its times include sending the result as CSV over loopback.
final class QuestDbEngine implements Engine {
  private final QuestDbServer server;
  private final Layout layout;

  QuestDbEngine(Path root, Layout layout) throws IOException {
    this.server = new QuestDbServer(root);
    this.layout = layout;
  }

  /// @param export writes the ticks in time order to the Parquet file that it is given
  static void build(Path root, IOConsumer<Path> export) throws IOException {
    Path ticks = Files.createDirectories(QuestDbServer.imports(root)).resolve("ticks.parquet");
    export.accept(ticks);
    try (QuestDbServer server = new QuestDbServer(root)) {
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

  @Override
  public List<String> wordings(Question question) {
    return switch (question) {
      case Job.Bars bars ->
          List.of(
              Text.format(
                  """
                  SELECT time, sym, first(%1$s) AS open, max(%1$s) AS high,
                    min(%1$s) AS low, last(%1$s) AS close, %2$s, count() AS count
                  FROM ticks SAMPLE BY %3$s ORDER BY sym, time
                  """,
                  layout.price(), layout.sumsSql(), bars.every()));
      case Question.Hour hour ->
          List.of(
              Text.format(
                  "SELECT * FROM ticks WHERE sym = '%s' AND time >= '%s' AND time < '%s'",
                  hour.symbol(), hour.from(), hour.before()));
      case Question.Last _ ->
          List.of("SELECT * FROM ticks LATEST ON time PARTITION BY sym ORDER BY sym");
    };
  }

  @Override
  public long time(String query) throws IOException {
    long began = System.nanoTime();
    server.writeCsv(query, OutputStream.nullOutputStream());
    return System.nanoTime() - began;
  }

  @Override
  public void save(String query, Path answer) throws IOException {
    try (OutputStream out = Files.newOutputStream(answer)) {
      server.writeCsv(query, out);
    }
  }

  @Override
  public String format() {
    return "csv";
  }

  @Override
  public void close() {
    server.close();
  }
}
