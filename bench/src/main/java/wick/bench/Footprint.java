package wick.bench;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/// The size of a store.
record Footprint(double bytesPerTick) implements Cost {
  /// Measures a file or a whole folder. A file with several hard links counts once.
  static Footprint of(Path store, long ticks) throws IOException {
    Map<Object, Long> sizes = new HashMap<>();
    try (Stream<Path> paths = Files.walk(store)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        sizes.put(requireNonNullElse(attributes.fileKey(), file), attributes.size());
      }
    }
    return new Footprint(sizes.values().stream().mapToDouble(Long::doubleValue).sum() / ticks);
  }

  @Override
  public double amount() {
    return bytesPerTick;
  }
}
