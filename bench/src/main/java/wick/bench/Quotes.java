package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;
import static java.util.stream.Collectors.groupingBy;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOConsumer;
import wick.cli.sample.PairMonth;
import wick.cli.sample.SampleData;

/// The FX set, which is the sample data at 48 million ticks, and other shapes of it.
///
/// No two ticks of a pair share a time, so the peers' open and close are determined.
final class Quotes {
  static final LocalDate LAST_DAY = LocalDate.of(2020, 12, 31);

  private static final double FX_DENSITY = 53;
  private static final int FX_PAIRS = 2;
  private static final int TENFOLD_PAIRS = 10 * FX_PAIRS;

  /// As TrueFX prints them. The sample data has five, and the last two are noise.
  private static final int YEN_DECIMALS = 3;

  /// About 700 ticks a day.
  private static final double TINY_DENSITY = 0.4;

  static final Dataset CSV = monthly("truefx-csv", FX_PAIRS, Quotes::csv);
  static final Dataset ZIP = monthly("truefx-zip", FX_PAIRS, Quotes::zip);
  static final Dataset GZIP = monthly("truefx-gzip", FX_PAIRS, Quotes::gzip);
  static final Dataset QUOTED = monthly("truefx-quoted", FX_PAIRS, Quotes::quoted);
  static final Dataset SHUFFLED = monthly("truefx-shuffled", FX_PAIRS, Quotes::shuffled);
  static final Dataset TENFOLD_ZIP = monthly("truefx-tenfold-zip", TENFOLD_PAIRS, Quotes::zip);

  /// DuckDB's daily bars of [#TENFOLD_ZIP], made a month at a time to spare the disk.
  static final Dataset TENFOLD_BARS =
      monthly("truefx-tenfold-bars", TENFOLD_PAIRS, Quotes::dailyBars);

  static final Dataset TENFOLD_LAST_DAY =
      monthly("truefx-tenfold-last-day", TENFOLD_PAIRS, Quotes::lastDay);

  /// The FX set with five decimals in its yen pair too, which is harder to compress.
  static final Dataset NOISY =
      new Dataset(
          "noisy-fx-csv",
          Layout.QUOTES,
          scale -> parts(noisyMonths(FX_DENSITY * scale), Quotes::csv));

  static final Dataset ONE_FILE =
      new Dataset(
          "truefx-one-file",
          Layout.QUOTES,
          scale -> List.of(dir -> join(months(FX_DENSITY * scale, FX_PAIRS), dir)));

  /// A file for each pair and day: 5,240 at full size. A smaller scale gives fewer of them.
  static final Dataset TINY_FILES =
      new Dataset(
          "truefx-tiny-files",
          Layout.QUOTES,
          scale -> parts(share(months(TINY_DENSITY, TENFOLD_PAIRS), scale), Quotes::splitByDay));

  static final Dataset THOUSAND_ROWS =
      new Dataset(
          "truefx-thousand-rows",
          Layout.QUOTES,
          _ -> parts(months(1, 1).subList(0, 1), Quotes::firstThousand));

  private Quotes() {}

  /// Copies the files of [#TENFOLD_LAST_DAY] into `dir`, with their quotes `days` days later.
  static void postpone(Path lastDay, int days, Path dir) throws IOException {
    String later = dateCell(LAST_DAY.plusDays(days));
    try (Stream<Path> files = Files.list(lastDay)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file).replace(dateCell(LAST_DAY), later);
        // Synced now, so that no timed load has to wait for it.
        Files.writeString(dir.resolve(file.getFileName()), text, CREATE_NEW, SYNC);
      }
    }
  }

  private static Dataset monthly(String name, int pairs, IOBiConsumer<PairMonth, Path> writer) {
    return new Dataset(
        name, Layout.QUOTES, scale -> parts(months(FX_DENSITY * scale, pairs), writer));
  }

  private static List<PairMonth> months(double density, int pairs) {
    return new SampleData(SampleData.DEFAULT_SEED, density).months(pairs, YEN_DECIMALS);
  }

  private static List<PairMonth> noisyMonths(double density) {
    return new SampleData(SampleData.DEFAULT_SEED, density).months(FX_PAIRS);
  }

  private static List<PairMonth> share(List<PairMonth> months, double scale) {
    return months.subList(0, (int) Math.ceil(months.size() * scale));
  }

  private static List<IOConsumer<Path>> parts(
      List<PairMonth> months, IOBiConsumer<PairMonth, Path> writer) {
    return months.stream()
        .<IOConsumer<Path>>map(month -> dir -> writer.accept(month, dir))
        .toList();
  }

  private static void csv(PairMonth month, Path dir) throws IOException {
    try (OutputStream out = create(dir, month.name() + ".csv")) {
      month.writeCsv(out);
    }
  }

  private static void zip(PairMonth month, Path dir) throws IOException {
    month.writeZip(create(dir, month.name() + ".zip"));
  }

  /// The same deflate stream as [#zip]'s: both use the JDK's default level.
  private static void gzip(PairMonth month, Path dir) throws IOException {
    try (OutputStream out = new GZIPOutputStream(create(dir, month.name() + ".csv.gz"))) {
      month.writeCsv(out);
    }
  }

  private static void join(List<PairMonth> months, Path dir) throws IOException {
    try (OutputStream out = create(dir, "fx.csv")) {
      for (PairMonth month : months) {
        month.writeCsv(out);
      }
    }
  }

  private static void quoted(PairMonth month, Path dir) throws IOException {
    save(dir, month.name(), lines(month).map(line -> '"' + line.replace(",", "\",\"") + '"'));
  }

  private static void shuffled(PairMonth month, Path dir) throws IOException {
    List<String> lines = new ArrayList<>(lines(month).toList());
    Collections.shuffle(lines, new SplittableRandom(month.name().hashCode()));
    save(dir, month.name(), lines.stream());
  }

  private static void firstThousand(PairMonth month, Path dir) throws IOException {
    save(dir, month.name(), lines(month).limit(1_000));
  }

  private static void lastDay(PairMonth month, Path dir) throws IOException {
    if (month.name().endsWith(YearMonth.from(LAST_DAY).toString())) {
      String date = dateCell(LAST_DAY);
      save(dir, month.name(), lines(month).filter(line -> line.contains(date)));
    }
  }

  private static String dateCell(LocalDate day) {
    return "," + BASIC_ISO_DATE.format(day) + " ";
  }

  private static void splitByDay(PairMonth month, Path dir) throws IOException {
    for (var day : lines(month).collect(groupingBy(Quotes::dayOfMonth)).entrySet()) {
      save(dir, month.name() + "-" + day.getKey(), day.getValue().stream());
    }
  }

  private static String dayOfMonth(String line) {
    int dateEnd = line.indexOf(' ');
    return line.substring(dateEnd - 2, dateEnd);
  }

  private static void dailyBars(PairMonth month, Path dir) throws IOException {
    csv(month, dir);
    Path ticks = dir.resolve(month.name() + ".csv");
    Path bars = dir.resolve(month.name() + "-bars.csv");
    DuckDb.execute(DuckDbSql.onFiles(Job.Bars.DAY, Layout.QUOTES, ticks, bars));
    Files.delete(ticks);
  }

  private static Stream<String> lines(PairMonth month) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    month.writeCsv(text);
    return text.toString(UTF_8).lines();
  }

  private static void save(Path dir, String name, Stream<String> lines) throws IOException {
    Files.write(dir.resolve(name + ".csv"), lines.toList());
  }

  private static OutputStream create(Path dir, String name) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(dir.resolve(name)), 1 << 16);
  }
}
