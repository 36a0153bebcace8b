package wick.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/// Generates each dataset when it is first needed, and keeps it for later runs.
record DataFolder(Path root, double scale) {
  /// Few, because some parts hold a month of text in memory.
  private static final int WRITERS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /// The folder that holds the dataset's files and nothing else. They have just been read, so that
  /// the first program to run finds them in the page cache as the others do.
  Path get(Dataset dataset) throws IOException {
    Path folder = root.resolve("scale-" + scale, dataset.name());
    if (!Files.isDirectory(folder)) {
      System.err.println("Generating " + folder);
      // Renamed once whole, so that an interrupted run leaves nothing that passes for the data.
      Path unfinished = folder.resolveSibling(dataset.name() + ".part");
      FileUtils.deleteDirectory(unfinished.toFile());
      Files.createDirectories(unfinished);
      write(dataset.parts().apply(scale), unfinished);
      Files.move(unfinished, folder);
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.copy(file, OutputStream.nullOutputStream());
      }
    }
    return folder;
  }

  /// A pattern for the dataset's files, since the peers take no folders.
  Path glob(Dataset dataset) throws IOException {
    return get(dataset).resolve("*");
  }

  /// A folder that no other run uses.
  Path ofThisRun(String name) {
    return root.resolve(name + "-" + ProcessHandle.current().pid());
  }

  private static void write(List<IOConsumer<Path>> parts, Path folder) throws IOException {
    try (ForkJoinPool pool = new ForkJoinPool(WRITERS)) {
      pool.submit(() -> parts.parallelStream().forEach(part -> part.asConsumer().accept(folder)))
          .join();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
