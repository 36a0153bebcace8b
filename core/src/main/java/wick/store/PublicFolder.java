package wick.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Text;
import wick.parquet.Grain;
import wick.parquet.PageWriter;

/// The folder in which other programs read a table: a hard link to each of its files.
final class PublicFolder {
  /// Only what Wick has put there is ever taken away.
  private static final Pattern OWN = Pattern.compile("\\d{9,}-([0-9a-f]{16}|empty)\\.parquet");

  private final Store store;
  private final Path folder;

  PublicFolder(Store store, TableName name) {
    this.store = store;
    this.folder = store.folder().of(name);
  }

  /// Makes the folder show a table, or go if that is null. After a crash it is simply done again.
  ///
  /// @param shown what it shows now; with null, every partition is looked at and synced
  void show(@Nullable Snapshot table, @Nullable Snapshot shown) throws IOException {
    Disk disk = store.disk();
    Map<Path, Path> links = table == null ? Map.of() : links(table);
    Set<Path> known = shown != null && Files.isDirectory(folder) ? links(shown).keySet() : null;
    Set<Path> found = known == null ? contents() : known;
    Set<Path> changed = new TreeSet<>(Comparator.reverseOrder()); // Each before its parent.
    for (Path path : found) {
      if (!links.containsKey(path) && OWN.matcher(path.getFileName().toString()).matches()) {
        disk.delete(path);
        changed.add(Disk.folderOf(path));
      }
    }
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      if (!found.contains(link.getKey())) {
        disk.ensureFolder(Disk.folderOf(link.getKey()));
        changed.add(Disk.folderOf(link.getKey()));
        if (table != null && table.files().isEmpty()) {
          linkEmpty(table, link.getKey(), link.getValue());
        } else {
          disk.link(link.getKey(), link.getValue());
        }
      }
    }
    if (Files.isDirectory(folder)) {
      changed.add(folder);
    }
    if (known == null) {
      // An earlier try may have made changes that it never synced.
      Disk.list(folder).stream().filter(Files::isDirectory).forEach(changed::add);
    }
    for (Path each : changed) {
      if (Disk.list(each).isEmpty()) {
        disk.delete(each);
      } else {
        disk.sync(each);
      }
    }
    if (Files.isDirectory(Disk.folderOf(folder))) {
      disk.sync(Disk.folderOf(folder));
    }
  }

  /// Each name that the folder should have, with the file that it stands for.
  Map<Path, Path> links(Snapshot table) {
    Map<Path, Path> links = new LinkedHashMap<>();
    Map<String, Path> partitions = new HashMap<>();
    for (StoredFile file : table.files()) {
      Path partition =
          partitions.computeIfAbsent(
              file.partition(),
              label ->
                  folder.resolve(table.form().partitioning().folder(label, table.form().stored())));
      Path path = file.ticks().path();
      links.put(
          partition.resolve(
              Text.format("%09d-%s.parquet", file.id(), Disk.folderOf(path).getFileName())),
          path);
    }
    if (links.isEmpty()) {
      String source = "empty-" + UUID.nameUUIDFromBytes(table.name().toString().getBytes(UTF_8));
      links.put(
          folder.resolve(Text.format("%09d-empty.parquet", table.version())),
          store.folder().data().resolve(source));
    }
    return links;
  }

  /// Written elsewhere first, so that no reader meets it half done.
  private void linkEmpty(Snapshot table, Path link, Path source) throws IOException {
    Disk disk = store.disk();
    disk.ensureFolder(Disk.folderOf(source));
    disk.delete(source);
    try (PageWriter writer = new PageWriter();
        OutputStream out = disk.create(source)) {
      writer.write(
          Batch.empty(table.form().stored(), new Dictionary()),
          0,
          0,
          table.form().timeUnit(),
          Grain.COARSE,
          out);
    }
    disk.sync(source);
    disk.link(link, source);
    disk.delete(source);
  }

  /// Every file in the folder and its partitions.
  Set<Path> contents() throws IOException {
    Set<Path> files = new HashSet<>();
    for (Path entry : Disk.list(folder)) {
      files.addAll(Files.isDirectory(entry) ? Disk.list(entry) : List.of(entry));
    }
    return files;
  }
}
