package wick.server.pipeline;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;
import wick.live.Care;
import wick.store.TableName;

/// Every pipeline's tables. Immutable.
public final class Pipelines {
  public static final Pipelines NONE = new Pipelines(List.of(), List.of());

  private final Map<TableName, PipelineTable> tables = new LinkedHashMap<>();
  private final Set<String> taxonomyKeys = new TreeSet<>();
  private final List<Port> ports;

  Pipelines(List<PipelineTable> all, List<Port> ports) {
    this.ports = ports;
    for (PipelineTable table : all) {
      if (tables.put(table.name(), table) != null) {
        throw new WickException(
            "two pipelines would share the table " + table.name(),
            "give no pipeline the name " + TableName.DEFAULT_BUCKET);
      }
      taxonomyKeys.addAll(table.pipeline().taxonomy().keySet());
    }
  }

  /// Reads a folder of Refinery's configuration.
  ///
  /// @param notes gets a line for each file that has settings with no effect
  public static Pipelines read(Path folder, Consumer<String> notes) {
    return ConfigFolder.read(folder, notes);
  }

  public List<Pipeline> all() {
    return tables.values().stream().map(PipelineTable::pipeline).distinct().toList();
  }

  /// Those of entrypoints too.
  public List<Port> ports() {
    return ports;
  }

  public List<PipelineTable> tables() {
    return List.copyOf(tables.values());
  }

  public List<PipelineTable> tablesOf(Pipeline pipeline) {
    return tables.values().stream().filter(table -> table.pipeline().equals(pipeline)).toList();
  }

  /// Null for a table that is in no pipeline.
  public @Nullable PipelineTable find(TableName name) {
    return tables.get(name);
  }

  public Care care(TableName name) {
    PipelineTable table = find(name);
    return table == null ? Care.USUAL : table.care();
  }

  /// The keys that any pipeline's taxonomy has, as getTicks spells them.
  public Set<String> taxonomyKeys() {
    return Collections.unmodifiableSet(taxonomyKeys);
  }

  /// The table that a query of the gateway means, or null if it means none that is exposed.
  ///
  /// @param taxonomy some of the pipeline's labels, with keys as getTicks spells them
  /// @param readable the caller's tables; no other is chosen or named
  /// @throws UsageException if several pipelines fit
  public @Nullable PipelineTable route(
      String dataType, Map<String, String> taxonomy, Predicate<TableName> readable) {
    List<PipelineTable> found =
        tables.values().stream()
            .filter(table -> table.schema().name().equals(dataType) && readable.test(table.name()))
            .filter(table -> table.pipeline().exposed() && table.pipeline().agreesWith(taxonomy))
            .toList();
    if (found.size() > 1) {
      throw new UsageException(
          "several pipelines have the table " + Text.quote(dataType),
          "choose one by its taxonomy: "
              + Text.some(
                  found.stream().map(table -> table.pipeline().taxonomy().toString()).toList()));
    }
    return found.isEmpty() ? null : found.getFirst();
  }
}
