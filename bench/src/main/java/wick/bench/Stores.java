package wick.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/// Each program's store of each dataset, built when it is first needed.
///
/// They last for one run, since a store kept longer would be the work of an older Wick.
record Stores(DataFolder data) {
  private static final String WICK = "wick";
  private static final String DUCKDB = "loaded.duckdb";

  Path wick(Dataset input) throws IOException {
    return built(input, WICK, _ -> loadWick(input));
  }

  /// DuckDB's database as it was loaded.
  Path duckDb(Dataset input) throws IOException {
    return built(input, DUCKDB, _ -> loadDuckDb(input));
  }

  /// DuckDB's database as it is best queried.
  Path tunedDuckDb(Dataset input) throws IOException {
    return built(input, "tuned.duckdb", tuned -> DuckDbEngine.build(duckDb(input), tuned));
  }

  /// One file, sorted by symbol and then time.
  Path parquet(Dataset input) throws IOException {
    return built(input, "sorted.parquet", file -> export(input, "sym, time", file));
  }

  Path questDb(Dataset input) throws IOException {
    return built(
        input, "questdb", root -> QuestDbSql.build(root, file -> export(input, "time", file)));
  }

  /// Loads from nothing, in place of any earlier store.
  Measurement loadWick(Dataset input) throws IOException {
    return WickCommand.load(data.get(input), vacant(input, WICK)).run();
  }

  /// Loads from nothing, in place of any earlier database.
  Measurement loadDuckDb(Dataset input) throws IOException {
    Path database = vacant(input, DUCKDB);
    String sql = DuckDbSql.load(input.layout(), data.glob(input), database);
    return DuckDbPeer.running(sql, database).run();
  }

  void deleteAll() {
    FileUtils.deleteQuietly(root().toFile());
  }

  private void export(Dataset input, String order, Path file) throws IOException {
    String sql =
        DuckDbSql.use(duckDb(input)) + DuckDbSql.copy("FROM ticks ORDER BY " + order, file);
    DuckDb.execute(sql);
  }

  private Path built(Dataset input, String name, IOConsumer<Path> build) throws IOException {
    Path store = path(input, name);
    if (!Files.exists(store)) {
      System.err.println("  building " + root().relativize(store));
      build.accept(store);
    }
    return store;
  }

  private Path vacant(Dataset input, String name) throws IOException {
    Path store = path(input, name);
    if (Files.exists(store)) {
      FileUtils.forceDelete(store.toFile());
    }
    return store;
  }

  private Path path(Dataset input, String name) throws IOException {
    return Files.createDirectories(root().resolve(input.name())).resolve(name);
  }

  private Path root() {
    return data.ofThisRun("stores");
  }
}
