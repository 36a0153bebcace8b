package wick;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import wick.data.Resources;
import wick.data.Text;
import wick.store.SimulatedDisk;
import wick.store.Store;
import wick.testing.Values;
import wick.write.Format;

/// A store on a simulated disk and clock, in a folder of its own that goes when this is closed.
final class TestStore implements AutoCloseable {
  final Path folder;
  final SimulatedDisk disk;
  volatile Instant now = Instant.parse("2025-01-01T00:00:00Z");
  private final Resources resources;
  private Wick wick;
  private int files;

  TestStore(Resources resources) throws IOException {
    this.folder = Files.createTempDirectory("store");
    this.disk = new SimulatedDisk(Files.createDirectory(folder.resolve("attic")));
    this.resources = resources;
    reopen();
  }

  /// As a new process would.
  void reopen() {
    if (wick != null) {
      wick.close();
    }
    wick = another();
  }

  /// The same store, as a second process has it.
  Wick another() {
    InstantSource clock = () -> now;
    return Wick.open(
        new Store(folder.resolve("store"), disk, clock.withZone(ZoneOffset.UTC)), resources);
  }

  Wick wick() {
    return wick;
  }

  Table table() {
    return wick.table("t");
  }

  /// Names sort in the order of writing.
  String file(String text) throws IOException {
    return Files.writeString(folder.resolve(Text.format("%05d.csv", ++files)), text).toString();
  }

  static List<List<Object>> rows(Request request) {
    try (Result result = request.run()) {
      return Values.of(result.take().rows());
    }
  }

  static String csv(Request request) {
    try (Result result = request.run()) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      result.writeTo(out, Format.CSV);
      return out.toString(UTF_8);
    }
  }

  /// The table's ticks, or null if there is no table.
  String ticks() {
    return wick.tables().isEmpty() ? null : csv(table().ticks());
  }

  /// The files under a folder of the store.
  List<Path> filesIn(String name) throws IOException {
    Path root = folder.resolve("store").resolve(name);
    try (Stream<Path> tree = Files.exists(root) ? Files.walk(root) : Stream.of()) {
      return tree.filter(Files::isRegularFile).toList();
    }
  }

  @Override
  public void close() throws IOException {
    wick.close();
    PathUtils.deleteDirectory(folder);
  }
}
