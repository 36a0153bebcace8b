package wick.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import wick.data.DiskException;
import wick.data.Interval;
import wick.data.WickException;
import wick.parquet.FileBytes;

/// One Parquet file: a stored file's ticks, or one of its summaries. Any thread may use it.
public final class Part {
  /// The width of a part that holds ticks.
  static final long TICKS = 0;

  private final Blob blob;
  private final long width;
  private final int rows;
  private final boolean mixed;
  private final Supplier<byte[]> encodedIndex;

  /// A table's indexes may outgrow the heap, and can be had again.
  private final Memo<PartIndex> index = new Memo<>();

  /// A part's bytes.
  ///
  /// @param checksum their CRC-32C
  /// @param memory null where they are on disk
  record Blob(Path path, long length, long checksum, @Nullable FileBytes memory) {}

  Part(Blob blob, long width, int rows, boolean mixed, Supplier<byte[]> encodedIndex) {
    this.blob = blob;
    this.width = width;
    this.rows = rows;
    this.mixed = mixed;
    this.encodedIndex = encodedIndex;
  }

  static Path path(Path data, String name, long width) {
    return data.resolve(
        width == TICKS ? name + ".parquet" : name + "." + Interval.ofNanos(width) + ".parquet");
  }

  public Path path() {
    return blob.path();
  }

  @Nullable FileBytes memory() {
    return blob.memory();
  }

  /// The length of a summary's bars, which count from 1970 in UTC.
  public long width() {
    return width;
  }

  public boolean isSummary() {
    return width != TICKS;
  }

  /// Whether a summary has more than one set of tags for some symbol. It does not show how ticks of
  /// two such sets were tied.
  public boolean isMixed() {
    return mixed;
  }

  int rows() {
    return rows;
  }

  long bytes() {
    return blob.length();
  }

  /// The CRC-32C of the whole file.
  long checksum() {
    return blob.checksum();
  }

  byte[] encodedIndex() {
    return encodedIndex.get();
  }

  PartIndex index() {
    return index.get(() -> {
      try {
        return PartIndex.decode(encodedIndex(), rows);
      } catch (IOException e) {
        throw damaged(e);
      }
    });
  }

  boolean isSameAs(Part other) {
    try {
      return Files.mismatch(path(), other.path()) < 0;
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /// Reads the whole file, and refuses it unless it is as it was written.
  void check() {
    try (CheckedInputStream in =
        new CheckedInputStream(Files.newInputStream(path()), new CRC32C())) {
      if (in.transferTo(OutputStream.nullOutputStream()) != bytes()
          || in.getChecksum().getValue() != checksum()) {
        throw new IOException("its checksum is not the one recorded");
      }
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  WickException damaged(IOException cause) {
    return new DiskException(
        WickException.io(
            "the stored file " + path() + " is damaged",
            cause,
            isSummary()
                ? "make the summaries again with wick table compact --all"
                : "copy it back from a backup, or delete the span that wick table verify shows for it, and load that again"));
  }
}
