package wick.server.pipeline;

import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.data.Text;
import wick.store.Database;
import wick.store.TableName;

/// Remembers in which bucket each pipeline keeps each table, so that no change of the configuration
/// parts a pipeline from its rows.
public final class Homes {
  private static final System.Logger LOG = System.getLogger("wick");

  private final Database catalog;

  Homes(Database catalog) {
    this.catalog = catalog;
  }

  /// Reads the configuration, if there is one, with each table where this store has it.
  public static Pipelines read(Wick wick, @Nullable Path folder) {
    if (folder == null) {
      return Pipelines.NONE;
    }
    Pipelines configured =
        Pipelines.read(folder, note -> LOG.log(Level.INFO, Text.printable(note)));
    try (Database catalog = wick.store().connect()) {
      return new Homes(catalog).settle(configured);
    }
  }

  /// Puts each table where it was before, and records where the new ones are. A renamed pipeline
  /// thus takes over its tables in the default bucket.
  private Pipelines settle(Pipelines configured) {
    Pipelines settled =
        new Pipelines(configured.tables().stream().map(this::atHome).toList(), configured.ports());
    catalog.atomically(() -> settled.tables().forEach(this::record));
    return settled;
  }

  /// Every table that a pipeline has or once had.
  List<TableName> all() {
    return catalog.all(
        row -> new TableName(row.getString(1), row.getString(2)),
        "SELECT bucket, name FROM pipeline_tables");
  }

  private PipelineTable atHome(PipelineTable table) {
    String bucket =
        catalog.first(
            row -> row.getString(1),
            "SELECT bucket FROM pipeline_tables WHERE pipeline = ? AND name = ?",
            table.pipeline().name(),
            table.schema().name());
    return bucket == null ? table : table.in(bucket);
  }

  private void record(PipelineTable table) {
    catalog.run(
        "REPLACE INTO pipeline_tables VALUES (?, ?, ?)",
        table.name().bucket(),
        table.name().name(),
        table.pipeline().name());
  }
}
