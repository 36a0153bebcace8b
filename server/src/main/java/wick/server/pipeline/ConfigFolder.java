package wick.server.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wick.data.WickException;
import wick.store.TableName;

/// Reads the files of a configuration, and links tables to pipelines.
final class ConfigFolder {
  private static final List<String> SYSTEM_KEYS =
      List.of(
          "timezone",
          "layout",
          "data-hierarchy",
          "time-sort",
          "delta-messaging-server",
          "default-cpu-taskset");

  private final Path folder;
  private final Consumer<String> notes;

  private ConfigFolder(Path folder, Consumer<String> notes) {
    this.folder = folder;
    this.notes = notes;
  }

  /// A table of one pipeline is in the default bucket. One of several is in each one's own.
  static Pipelines read(Path folder, Consumer<String> notes) {
    ConfigFolder config = new ConfigFolder(folder, notes);
    List<PipelineFile> pipelines = config.pipelines(config.zone());
    List<PipelineTable> linked = new ArrayList<>();
    config.tables().forEach(table -> linked.addAll(link(table, pipelines)));
    for (PipelineFile file : pipelines) {
      if (file.pipeline != null
          && linked.stream().noneMatch(table -> table.pipeline().equals(file.pipeline))) {
        throw file.name.wrong(
            "the pipeline has no table",
            "give its taxonomy to a table in " + folder.resolve("tables"));
      }
    }
    return new Pipelines(
        linked, pipelines.stream().flatMap(file -> file.ports().stream()).toList());
  }

  private static List<PipelineTable> link(TableFile table, List<PipelineFile> pipelines) {
    TableSchema schema = table.schema();
    List<PipelineTable> linked = new ArrayList<>();
    for (PipelineFile file : pipelines) {
      Pipeline pipeline = file.pipeline;
      if (pipeline != null && table.belongsTo(pipeline)) {
        if (!schema.isTimed() && !file.allowsUntimed) {
          throw table
              .name()
              .wrong(
                  "the table has no time-col",
                  "add one, or set allow-non-timeseries-data: true in the pipeline "
                      + pipeline.name());
        }
        linked.add(
            new PipelineTable(new TableName(pipeline.name(), schema.name()), pipeline, schema));
      }
    }
    if (linked.isEmpty()) {
      throw table
          .name()
          .wrong(
              "no pipeline has the table's taxonomy",
              "make its keys and values the same as a realtime pipeline's");
    }
    return linked.size() == 1 ? List.of(linked.getFirst().in(TableName.DEFAULT_BUCKET)) : linked;
  }

  private ZoneId zone() {
    ZoneId zone = ZoneOffset.UTC;
    for (Path file : files("system")) {
      if (file.getFileName().toString().startsWith("system.")) {
        Section system =
            Setting.read(file).section(List.of("system")).get("system").section(SYSTEM_KEYS);
        zone = system.find("timezone").map(ConfigFolder::zone).orElse(zone);
        note(file, system.unread());
      }
    }
    return zone;
  }

  private static ZoneId zone(Setting name) {
    try {
      return ZoneId.of(name.text());
    } catch (DateTimeException _) {
      throw name.isNot("a time zone", "write it as in UTC or America/New_York");
    }
  }

  private List<PipelineFile> pipelines(ZoneId zone) {
    List<PipelineFile> pipelines = new ArrayList<>();
    Map<Object, Setting> taken = new HashMap<>();
    for (Path path : files("pipelines")) {
      PipelineFile file = new PipelineFile(path, zone);
      claim(taken, file.name.text(), file.name, "name");
      if (file.pipeline != null) {
        claim(taken, file.pipeline.taxonomy(), file.name, "taxonomy");
      }
      note(path, file.unneeded());
      pipelines.add(file);
    }
    if (pipelines.isEmpty()) {
      throw new WickException(
          "there is no .yaml file in " + folder.resolve("pipelines"),
          "give --config the folder that holds the folders pipelines and tables");
    }
    return pipelines;
  }

  private List<TableFile> tables() {
    List<TableFile> tables = new ArrayList<>();
    Map<Object, Setting> taken = new HashMap<>();
    for (Path path : files("tables")) {
      TableFile file = TableFile.read(path);
      claim(taken, file.name().text(), file.name(), "name");
      note(path, file.unneeded());
      tables.add(file);
    }
    return tables;
  }

  private static void claim(Map<Object, Setting> taken, Object value, Setting by, String what) {
    Setting first = taken.putIfAbsent(value, by);
    if (first != null) {
      throw by.wrong("it has the same " + what + " as " + first.place(), "give each its own");
    }
  }

  private void note(Path file, List<String> unneeded) {
    if (!unneeded.isEmpty()) {
      notes.accept(file + ": not needed: " + String.join(", ", unneeded));
    }
  }

  private List<Path> files(String kind) {
    Path within = folder.resolve(kind);
    try (Stream<Path> files = Files.isDirectory(within) ? Files.list(within) : Stream.empty()) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw WickException.io("cannot read " + within, e, "check the folder's permissions");
    }
  }
}
