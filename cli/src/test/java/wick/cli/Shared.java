package wick.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static wick.cli.Run.wick;

import java.nio.file.Files;
import java.nio.file.Path;

/// Reference data that lies beside the project, because its licences keep it out.
final class Shared {
  private static final Path FOLDER = Path.of("../../shared").toAbsolutePath().normalize();

  private Shared() {}

  /// Skips the test if the file is not there.
  static Path file(String name) {
    Path file = FOLDER.resolve(name);
    assumeTrue(Files.exists(file), "the reference data is not in " + FOLDER);
    return file;
  }
}
