package wick.cli.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOPredicate;
import wick.data.InOrder;
import wick.data.UsageException;
import wick.data.WickException;
import wick.write.OutputFile;

/// A year of invented currency quotes, on weekdays only.
///
/// @param density 1 is a tick about every 50 seconds; real TrueFX files are near 100
public record SampleData(long seed, double density) {
  public static final long DEFAULT_SEED = 2020;

  private static final int PAIRS = 2;
  private static final String REMEDY = "choose a folder that can be written to and has room";

  /// The same for every seed and density, so any other text is the user's.
  private static final String DATA_TOML =
      """
      # Sample data written by Wick.
      data_config_version = 1

      [[datasets]]
      name = "username/currency_data"
      uuid = "7b1e9c40-52d8-4f3a-8e67-c09a4d21f5b3"
      description = "Invented currency quotes for 2020, one archive for each pair and month"

      [datasets.storage]
      driver = "FileSystem"
      type = "BlobTree"
      path = "@__DIR__/currency_data"
      """;

  /// The archives: their folder, their number and the ticks in them.
  public record Written(Path folder, int files, long ticks) {}

  public SampleData {
    if (!(density > 0 && Double.isFinite(density))) {
      throw new UsageException(
          "the density is " + density + ", but must be a number above zero",
          "use 1 for a small sample, or 100 for one like real TrueFX files");
    }
  }

  /// Every month of the first `pairs` pairs. A pair's ticks do not depend on how many follow it.
  public List<PairMonth> months(int pairs) {
    return months(pairs, Pair.DECIMALS);
  }

  /// The same quotes, with those of the pairs near 100 rounded to `yenDecimals`. TrueFX has 3.
  public List<PairMonth> months(int pairs, int yenDecimals) {
    SplittableRandom random = new SplittableRandom(seed);
    List<PairMonth> months = new ArrayList<>();
    for (int index = 0; index < pairs; index++) {
      months.addAll(PairMonth.year(Pair.number(index, yenDecimals), density, random));
    }
    return months;
  }

  /// Writes `Data.toml` and `currency_data/*.zip` into `dir`. Replaces an earlier sample, but
  /// writes nothing if that would replace any other file.
  ///
  /// @param filesDone is told, on the calling thread, how many archives are finished so far
  public Written writeTo(Path dir, int threads, LongConsumer filesDone) {
    Path folder = dir.resolve("currency_data");
    Path toml = dir.resolve("Data.toml");
    byte[] tomlBytes = DATA_TOML.getBytes(UTF_8);
    Map<Path, PairMonth> zips = new LinkedHashMap<>();
    months(PAIRS).forEach(month -> zips.put(folder.resolve(month.name() + ".zip"), month));

    refuseUnless(toml, file -> holds(file, tomlBytes));
    zips.keySet().forEach(zip -> refuseUnless(zip, PairMonth::isSampleZip));
    createFolder(folder);

    Queue<Supplier<Long>> tasks = new ArrayDeque<>();
    zips.forEach((zip, month) -> tasks.add(() -> writeWhole(zip, month::writeZip)));
    long ticks = 0;
    try (InOrder<Long> counts = new InOrder<>(threads, tasks::poll)) {
      for (int done = 1; done <= zips.size(); done++) {
        ticks += requireNonNull(counts.next());
        filesDone.accept(done);
      }
    }
    writeWhole(
        toml,
        out -> {
          out.write(tomlBytes);
          return tomlBytes.length;
        });
    return new Written(folder, zips.size(), ticks);
  }

  private static boolean holds(Path file, byte[] bytes) throws IOException {
    return Files.size(file) == bytes.length && Arrays.equals(Files.readAllBytes(file), bytes);
  }

  private static void refuseUnless(Path file, IOPredicate<Path> isSample) {
    try {
      if (Files.exists(file, NOFOLLOW_LINKS)
          && !(Files.isRegularFile(file, NOFOLLOW_LINKS) && isSample.test(file))) {
        throw new WickException(
            file + " already exists, and is not Wick's sample data",
            "choose another folder, or move that file away");
      }
    } catch (IOException e) {
      throw WickException.io("cannot read " + file, e, "choose another folder");
    }
  }

  private static void createFolder(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw WickException.io("cannot create the folder " + folder, e, REMEDY);
    }
  }

  private static long writeWhole(Path file, OutputFile.Content content) {
    try {
      return new OutputFile(file)
          .write(out -> {
            OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
            try (buffered) {
              return content.writeTo(buffered);
            }
          });
    } catch (IOException e) {
      throw WickException.io("cannot write " + file, e, REMEDY);
    }
  }
}
