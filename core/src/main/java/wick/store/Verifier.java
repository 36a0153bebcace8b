package wick.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Text;
import wick.data.TimePrinter;
import wick.data.WickException;
import wick.data.Zone;

/// Checks a table's files against what the catalog recorded when they were written.
public final class Verifier {
  private Verifier() {}

  /// A sentence for each fault of the table's latest version, of its folder, or of the catalog.
  public static List<String> faults(Store store, TableName name, Resources resources) {
    Snapshot table = store.read(name, AsOf.LATEST);
    List<String> faults = new ArrayList<>();
    store.catalog().faults().forEach(fault -> faults.add("The catalog is damaged: " + fault + "."));
    Parallel.map(
            Stream.concat(table.files().stream(), table.held().stream()).toList(),
            resources.threads(),
            Verifier::faultsOf)
        .forEach(faults::addAll);
    try (Closeable _ = store.locks().take(Store.lockName(name))) {
      faults.addAll(faultsOfFolder(store, store.read(name, AsOf.LATEST)));
    } catch (IOException e) {
      throw WickException.io("cannot read " + store.folder().of(name), e, "check its permissions");
    }
    return faults;
  }

  private static List<String> faultsOf(StoredFile file) {
    List<String> faults = new ArrayList<>();
    for (Part part : file.parts()) {
      try {
        PartIndex _ = part.index();
        part.check();
      } catch (WickException e) {
        faults.add(
            Text.format(
                "%s (%s from %s to %s): %s; %s.",
                part.isSummary() ? "A summary" : "A file",
                Text.count(file.rows(), "row"),
                TimePrinter.text(file.first(), Zone.UTC),
                TimePrinter.text(file.last(), Zone.UTC),
                e.problem(),
                e.remedy()));
      }
    }
    return faults;
  }

  private static List<String> faultsOfFolder(Store store, Snapshot table) throws IOException {
    PublicFolder folder = new PublicFolder(store, table.name());
    Map<Path, Path> links = folder.links(table);
    Set<Path> found = new TreeSet<>(folder.contents());
    List<String> faults = new ArrayList<>();
    String remedy =
        "; delete " + store.folder().of(table.name()) + ", and the next command makes it again.";
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      if (!found.remove(link.getKey())) {
        faults.add(link.getKey() + " is missing" + remedy);
      } else if (Files.exists(link.getValue())
          && Files.mismatch(link.getKey(), link.getValue()) >= 0) {
        faults.add(link.getKey() + " differs from the stored file" + remedy);
      }
    }
    found.forEach(
        stranger -> faults.add(stranger + " is not one of the table's files; move it away."));
    return faults;
  }
}
