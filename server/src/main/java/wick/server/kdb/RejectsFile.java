package wick.server.kdb;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.Base64;
import java.util.concurrent.atomic.LongAdder;
import wick.server.http.Json;

/// Keeps the async messages that have failed, as a line of JSON each. Thread-safe.
final class RejectsFile {
  static final String NAME = "rejects/kdb.jsonl";

  /// A file that is larger takes the place of the one before it.
  static final long MOST_BYTES = 128 << 20;

  private final Path file;
  private final Clock clock;
  private final LongAdder count;

  /// @param token its id, which is no secret
  /// @param message its bytes as they came, in Base64
  private record Line(String time, String from, String token, String error, String message) {}

  RejectsFile(Path store, Clock clock, LongAdder count) {
    this.file = store.resolve(NAME);
    this.clock = clock;
    this.count = count;
  }

  synchronized void add(String peer, String tokenId, String error, byte[] message) {
    count.increment();
    String bytes = Base64.getEncoder().encodeToString(message);
    Line line = new Line(clock.instant().toString(), peer, tokenId, error, bytes);
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      if (Files.exists(file) && Files.size(file) > MOST_BYTES) {
        Files.move(
            file, file.resolveSibling("kdb.older.jsonl"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(
          file,
          Json.MAPPER.writeValueAsString(line) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      System.getLogger("wick").log(Level.ERROR, "cannot keep a rejected message in " + file, e);
    }
  }
}
