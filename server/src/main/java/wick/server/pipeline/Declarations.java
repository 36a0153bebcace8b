package wick.server.pipeline;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger.Level;
import java.util.LinkedHashSet;
import java.util.Set;
import wick.Table;
import wick.Wick;
import wick.data.Text;
import wick.data.WickException;
import wick.live.Live;
import wick.store.AsOf;
import wick.store.Database;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// Brings a store's tables into line with its pipelines, as a server starts.
public final class Declarations {
  private Declarations() {}

  /// Makes or extends each table, and shows the held rows that no rollover would now reach.
  public static void apply(Wick wick, Live live, Pipelines pipelines) {
    Set<TableName> others;
    try (Database catalog = wick.store().connect()) {
      others = new LinkedHashSet<>(new Homes(catalog).all());
    }
    for (PipelineTable table : pipelines.tables()) {
      if (!table.pipeline().holds()) {
        noteRelease(wick, table.name());
      }
      declare(live, table);
      others.add(table.in(TableName.DEFAULT_BUCKET).name());
    }
    others.stream()
        .filter(name -> pipelines.find(name) == null && wick.table(name).exists())
        .forEach(name -> letGo(wick, live, name));
  }

  static void declare(Live live, PipelineTable table) {
    TableSchema schema = table.schema();
    try {
      live.declare(
          table.name(),
          schema.stored(),
          schema.timeColumn(),
          schema.idColumn(),
          table.pipeline().holds());
    } catch (WickException e) {
      throw e.at("the pipeline " + table.pipeline().name());
    }
  }

  private static void letGo(Wick wick, Live live, TableName name) {
    TableDefinition definition = wick.table(name).describe(AsOf.LATEST).definition();
    TableForm form = definition.form();
    if (definition.holds()) {
      noteRelease(wick, name);
      live.declare(name, form.stored(), requireNonNull(form.time()), form.symbol(), false);
    }
    log(Level.WARNING, name + " is in no pipeline; its rows stay, and are read by that name");
  }

  private static void noteRelease(Wick wick, TableName name) {
    long held = heldRows(wick.table(name));
    if (held > 0) {
      log(Level.INFO, name + " no longer waits for rollovers: showing " + Text.count(held, "row"));
    }
  }

  /// How many of a table's rows wait for a rollover.
  public static long heldRows(Table table) {
    return table.exists() ? table.describe(AsOf.LATEST).backlog().held() : 0;
  }

  private static void log(Level level, String message) {
    System.getLogger("wick").log(level, Text.printable(message));
  }
}
