package wick.fetch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// What is remembered of one file between fetches. Whoever has it open has sole use of that file.
///
/// Losing it costs only a download, so it is written in place and never synced.
final class Ledger implements Closeable {
  enum Fact {
    /// A digest of the link that all the other facts are about.
    LINK,
    /// The size and time of the file on disk, when it was last known to be right.
    ON_DISK,
    /// [Offer#version] at that time.
    VERSION,
    /// [Reply#validator] of the file on disk.
    VALIDATOR,
    /// [Reply#validator] of the unfinished download.
    PART_VALIDATOR
  }

  private static final Duration POLL = Duration.ofMillis(50);

  /// A file lock is the whole process's, and closing any channel on the file would drop it.
  private static final Set<Path> OPEN_HERE = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel channel;
  private final Properties facts = new Properties();

  private Ledger(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  static Ledger open(Path path) throws IOException {
    while (!OPEN_HERE.add(path)) {
      pause();
    }
    Ledger ledger = null;
    try {
      ledger = new Ledger(path, FileChannel.open(path, CREATE, READ, WRITE, NOFOLLOW_LINKS));
      ledger.lockAndLoad();
      return ledger;
    } catch (IOException | RuntimeException e) {
      if (ledger == null) {
        OPEN_HERE.remove(path);
      } else {
        ledger.close();
      }
      throw e;
    }
  }

  private void lockAndLoad() throws IOException {
    // Were it to block, the system could take two processes' threads for a deadlock.
    while (channel.tryLock() == null) {
      pause();
    }
    try {
      facts.load(Channels.newInputStream(channel));
    } catch (IllegalArgumentException _) {
      forget();
    }
  }

  private static void pause() {
    try {
      Thread.sleep(POLL);
    } catch (InterruptedException e) {
      throw Retries.interrupted(e);
    }
  }

  /// Where the unfinished download is kept.
  Path part() {
    return path.resolveSibling(path.getFileName() + ".part");
  }

  @Nullable String get(Fact fact) {
    return facts.getProperty(fact.name());
  }

  void set(Fact fact, @Nullable String value) {
    facts.compute(fact.name(), (_, _) -> value);
  }

  void forget() {
    facts.clear();
  }

  void save() throws IOException {
    facts.store(Channels.newOutputStream(channel.truncate(0)), null);
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      OPEN_HERE.remove(path);
    }
  }
}
