package wick.read.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;
import wick.data.WickException;

/// One file's worth of content: a file on disk or a member of a zip, perhaps compressed.
///
/// It can be opened any number of times.
public final class Input {
  private final String name;
  private final String path;
  private final Slice data;
  private final @Nullable ZipMember member;
  private final Codec codec;
  private final long diskBytes;
  private final long maxBytes;
  private String head = "";

  private Input(
      String name,
      String path,
      Slice data,
      @Nullable ZipMember member,
      Codec codec,
      long diskBytes,
      long maxBytes) {
    this.name = name;
    this.path = path;
    this.data = data;
    this.member = member;
    this.codec = codec;
    this.diskBytes = diskBytes;
    this.maxBytes = maxBytes;
  }

  static Input of(String name, String path, Path file) throws IOException {
    long bytes = Files.size(file);
    long maxBytes = Math.max(Limits.DECOMPRESSION_GRACE_BYTES, bytes * Limits.DECOMPRESSION_RATIO);
    return new Input(name, path, new Slice(file, 0, bytes), null, Codec.PLAIN, bytes, maxBytes);
  }

  /// Stands, in plans and messages, for a stream that can be read only once. It has no content.
  public static Input standingFor(String name) {
    return new Input(name, "/" + name, new Slice(Path.of(name), 0, 0), null, Codec.PLAIN, 0, 0);
  }

  /// A member of this zip. It gets its `share` of what the whole may grow to.
  Input member(ZipMember entry, double share) {
    return new Input(
        name + "!" + entry.name(),
        path + "/" + entry.name(),
        entry.data(),
        entry,
        Codec.PLAIN,
        (long) (diskBytes * share),
        (long) (maxBytes * share));
  }

  Input as(Codec found) {
    return found == codec ? this : new Input(name, path, data, member, found, diskBytes, maxBytes);
  }

  /// Reads the start of the content, keeps it as [#head], and tells what it is.
  Codec peek() throws IOException {
    try (InputStream in = open()) {
      head = new String(in.readNBytes(Codec.HEAD_BYTES), ISO_8859_1);
    }
    return Codec.of(head);
  }

  /// The first few hundred bytes of the content, a character each.
  public String head() {
    return head;
  }

  /// This input, with its content now in `file`.
  Input copiedTo(Path file) throws IOException {
    Slice whole = new Slice(file, 0, Files.size(file));
    return new Input(name, path, whole, null, Codec.PLAIN, diskBytes, maxBytes);
  }

  /// What messages call it, such as `EURUSD-2020-01.zip!EURUSD-2020-01.csv`.
  public String name() {
    return name;
  }

  /// Its absolute path with `/` between the parts, and a zip as one more folder.
  public String path() {
    return path;
  }

  /// What it takes on disk, as a measure of the work to read it.
  public long diskBytes() {
    return diskBytes;
  }

  public boolean isParquet() {
    return codec == Codec.PARQUET;
  }

  /// The file that holds it.
  public Path diskFile() {
    return data.file();
  }

  /// The file whose bytes are the content as they stand, if there is one.
  public @Nullable Path file() {
    return member == null && !codec.compresses() ? data.file() : null;
  }

  /// "zip", "gzip", "plain text" and so on.
  public String container() {
    String own = codec.name().toLowerCase(Locale.ROOT);
    if (member == null) {
      return codec == Codec.PLAIN ? "plain text" : own;
    }
    return codec == Codec.PLAIN ? "zip" : own + " in a zip";
  }

  /// Streams the content, for callers who may want only its start.
  public InputStream open() throws IOException {
    return open(null, _ -> {});
  }

  /// Opens the content to read all of it. `progress` is told the share that each read covers.
  public InputStream open(@Nullable WholeInflater inflater, DoubleConsumer progress)
      throws IOException {
    if (member != null && member.size() > maxBytes) {
      throw tooLarge();
    }
    InputStream in = null;
    if (inflater != null && member != null) {
      in = inflater.zip(member, progress);
    } else if (inflater != null && codec == Codec.GZIP) {
      InputStream whole = inflater.gzip(data, maxBytes, progress);
      if (whole != null) {
        return whole;
      }
    }
    boolean inflated = in != null;
    InputStream stored = in != null ? in : data.open(progress);
    try {
      in = member == null ? stored : member.checked(inflated ? stored : member.decompress(stored));
      return codec.compresses() ? limited(codec.decompress(in)) : in;
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }

  private InputStream limited(InputStream content) {
    return new BulkStream() {
      private long done;

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = content.read(into, offset, length);
        done += Math.max(count, 0);
        if (done > maxBytes) {
          throw tooLarge();
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        content.close();
      }
    };
  }

  private static WickException tooLarge() {
    return new WickException(
        "it unpacks to more than " + Limits.DECOMPRESSION_RATIO + " times its size",
        "if it really holds ticks, unpack it first");
  }

  /// Explains a failure to read the content. The caller adds the name.
  public WickException failure(IOException cause) {
    if (cause instanceof FileSystemException || (member == null && codec == Codec.PLAIN)) {
      return WickException.io("cannot read it", cause, "check the file and its permissions");
    }
    String remedy = "download or copy it again";
    return cause instanceof EOFException
        ? new WickException("the archive is cut short", remedy, cause)
        : WickException.io("the archive is cut or corrupt", cause, remedy);
  }

  /// Reads an archive to its end. Damage shows first as bad rows, so this finds their real cause.
  public void verify() {
    if (file() == null) {
      try (InputStream in = open()) {
        in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw failure(e).at(name);
      } catch (WickException e) {
        // Past a limit nothing more can be learnt, and the first fault stands.
      }
    }
  }
}
