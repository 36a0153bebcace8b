package wick.read.archive;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import wick.data.Limits;
import wick.data.Scratch;
import wick.data.UsageException;
import wick.data.WickException;

/// Finds the inputs in what the user named, looking inside archives. Thread-safe.
///
/// What cannot be read twice (a pipe) or needs random access (a zip in a zip) is first copied to a
/// temporary file, which lasts until [#close].
public final class Inputs implements AutoCloseable {
  /// The source that stands for standard input.
  public static final String STANDARD_INPUT = "-";

  private final InputStream standardInput;
  private final Scratch scratch = new Scratch();
  private final Queue<String> skipped = new ConcurrentLinkedQueue<>();

  public Inputs(InputStream standardInput) {
    this.standardInput = standardInput;
  }

  /// The files that `sources` name.
  public List<Path> files(List<String> sources) {
    if (Collections.frequency(sources, STANDARD_INPUT) > 1) {
      throw new UsageException("standard input can be read only once", "give - once");
    }
    List<Path> files = new ArrayList<>();
    for (String source : sources) {
      if (source.equals(STANDARD_INPUT)) {
        files.add(Path.of(source));
      } else {
        files.addAll(FileFinder.find(source, sources.size() == 1, skipped::add));
      }
    }
    return files;
  }

  /// The files of a delivery that are to be read. As on a disk, a side file is so only when alone.
  public List<Delivery.Item> files(Delivery delivery) {
    skipped.addAll(delivery.skipped());
    List<Delivery.Item> files = new ArrayList<>();
    for (Delivery.Item file : delivery.files()) {
      String fileName = file.path().substring(file.path().lastIndexOf('/') + 1);
      if (delivery.files().size() > 1 && SideFiles.isSideFile(fileName)) {
        skipped.add(file.name());
      } else {
        files.add(file);
      }
    }
    return files;
  }

  /// The inputs in one of [#files]: itself, or the members of a zip.
  public List<Input> open(Path file) {
    Path content = file;
    if (isStandardInput(file) || !Files.isRegularFile(file)) {
      try (InputStream pipe = read(file)) {
        content = copy(pipe);
      } catch (IOException e) {
        throw unreadable(nameOf(file), e);
      }
    }
    return open(new Delivery.Item(nameOf(file), pathOf(file), content));
  }

  /// The same for a file that was delivered.
  public List<Input> open(Delivery.Item file) {
    List<Input> inputs = new ArrayList<>();
    try {
      unwrap(Input.of(file.name(), file.path(), file.content()), 0, inputs);
    } catch (IOException e) {
      throw unreadable(file.name(), e);
    }
    return inputs;
  }

  /// The bytes of one of [#files], as they stand.
  public InputStream read(Path file) throws IOException {
    return isStandardInput(file) ? standardInput : Files.newInputStream(file);
  }

  /// What messages call one of [#files].
  public static String nameOf(Path file) {
    return isStandardInput(file) ? "stdin" : file.toString();
  }

  /// What [Input#path] is for one of [#files].
  public static String pathOf(Path file) {
    return isStandardInput(file)
        ? "/stdin"
        : file.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
  }

  private static boolean isStandardInput(Path file) {
    return file.toString().equals(STANDARD_INPUT);
  }

  public static WickException noneIn(String origin) {
    return new WickException("there are no data files in " + origin, "check the path");
  }

  public static WickException unreadable(String name, IOException cause) {
    return WickException.io("cannot read " + name, cause, "check the path and its permissions");
  }

  /// The names of the side files passed over so far.
  public List<String> skipped() {
    return skipped.stream().sorted().toList();
  }

  private void unwrap(Input given, int depth, List<Input> out) {
    Input input = given;
    List<Input> inner;
    try {
      // Each level takes two steps: copying it out, and listing it.
      if (depth > 2 * Limits.NESTING) {
        throw new WickException(
            "archives are nested more than " + Limits.NESTING + " deep", "unpack it first");
      }
      Codec codec = input.peek();
      input = input.as(codec);
      Codec content = codec.compresses() ? input.peek() : codec;
      Path file = input.file();
      if (content == Codec.PLAIN || (content == Codec.PARQUET && file != null)) {
        out.add(input);
        return;
      } else if (content == Codec.TAR) {
        throw new WickException("this is a tar archive", "unpack it, and give the folder");
      } else if (file != null) {
        inner = members(input, file);
      } else {
        try (InputStream in = input.open()) {
          inner = List.of(input.copiedTo(copy(in)));
        }
      }
    } catch (IOException e) {
      throw input.failure(e).at(input.name());
    } catch (WickException e) {
      throw e.at(input.name());
    }
    inner.forEach(each -> unwrap(each, depth + 1, out));
  }

  private List<Input> members(Input zip, Path file) throws IOException {
    List<ZipMember> members = ZipMember.list(file);
    double allBytes = members.stream().mapToDouble(member -> member.data().length() + 1).sum();
    List<Input> inputs = new ArrayList<>();
    for (ZipMember member : members) {
      Input input = zip.member(member, (member.data().length() + 1) / allBytes);
      String fileName = member.name().substring(member.name().lastIndexOf('/') + 1);
      if (SideFiles.hasHiddenPart(member.name()) || SideFiles.isSideFile(fileName)) {
        skipped.add(input.name());
      } else {
        inputs.add(input);
      }
    }
    return inputs;
  }

  private Path copy(InputStream in) throws IOException {
    byte[] buffer = new byte[1 << 16];
    try {
      Path file = scratch.newFile();
      try (OutputStream out = Files.newOutputStream(file)) {
        for (int count = read(in, buffer); count >= 0; count = read(in, buffer)) {
          out.write(buffer, 0, count);
        }
      }
      return file;
    } catch (IOException e) {
      throw Scratch.failure(e);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /// Wraps a failure to read, so that it is not blamed on the temporary folder.
  private static int read(InputStream in, byte[] buffer) {
    try {
      return in.read(buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
