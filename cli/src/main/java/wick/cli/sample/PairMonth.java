package wick.cli.sample;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/// One month of one pair's quotes: the contents of one archive.
///
/// The bid is a random walk tied at both ends (a Brownian bridge). With the ends drawn beforehand,
/// a month continues from the one before without waiting for it to be written.
public final class PairMonth {
  private static final int YEAR = 2020;
  private static final int DAY_MILLIS = 86_400_000;
  private static final int LEAST_GAP_MILLIS = 20_000;
  private static final int GREATEST_GAP_MILLIS = 80_000;
  private static final String ZIP_COMMENT = "Sample data written by Wick.";

  /// The standard deviation of a month's move, as a share of the bid.
  private static final double MONTHLY_MOVE = 0.04;

  /// The widest spread, as a share of the month's first bid.
  private static final double WIDEST_SPREAD = 0.00001;

  private final Pair pair;
  private final YearMonth month;
  private final double firstBid;
  private final double lastBid;
  private final double density;
  private final long seed;

  private PairMonth(
      Pair pair, YearMonth month, double firstBid, double density, SplittableRandom random) {
    this.pair = pair;
    this.month = month;
    this.firstBid = firstBid;
    this.lastBid = firstBid * StrictMath.exp(MONTHLY_MOVE * random.nextGaussian());
    this.density = density;
    this.seed = random.nextLong();
  }

  static List<PairMonth> year(Pair pair, double density, SplittableRandom random) {
    List<PairMonth> year = new ArrayList<>();
    double bid = pair.firstBid();
    for (Month month : Month.values()) {
      year.add(new PairMonth(pair, YearMonth.of(YEAR, month), bid, density, random));
      bid = year.getLast().lastBid;
    }
    return year;
  }

  /// The name of its file, without an extension: `EUUUDD-2020-01`.
  public String name() {
    return pair.name().replace("/", "") + "-" + month;
  }

  /// Writes the quotes and returns how many there were. Leaves `out` open.
  public long writeCsv(OutputStream out) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    QuoteWriter writer = new QuoteWriter(pair, out);
    List<LocalDate> days = weekdays();
    // The clock runs on weekdays alone, in milliseconds from the start of the first.
    double end = (double) days.size() * DAY_MILLIS;
    double clock = 0;
    double bid = firstBid;
    long ticks = 0;
    for (int day = 0; day < days.size(); day++) {
      writer.startDay(days.get(day));
      long midnight = (long) day * DAY_MILLIS;
      for (; clock < midnight + DAY_MILLIS; ticks++) {
        double spread = random.nextDouble() * WIDEST_SPREAD * firstBid;
        double gap = random.nextDouble(LEAST_GAP_MILLIS, GREATEST_GAP_MILLIS) / density;
        double shown = clock + gap < end ? bid : lastBid;
        writer.write((int) (clock - midnight), shown, shown + spread);
        double pull = (lastBid - bid) * gap / (end - clock);
        bid += pull + firstBid * MONTHLY_MOVE * Math.sqrt(gap / end) * random.nextGaussian();
        clock += gap;
      }
    }
    writer.flush();
    return ticks;
  }

  /// Writes an archive that holds [#writeCsv]'s text, and closes `out`.
  public long writeZip(OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      ZipEntry entry = new ZipEntry(name() + ".csv");
      // Left unset, this would be the present time in the machine's zone.
      entry.setTimeLocal(month.plusMonths(1).atDay(1).atStartOfDay());
      zip.setComment(ZIP_COMMENT);
      zip.putNextEntry(entry);
      return writeCsv(zip);
    }
  }

  /// Whether `file` came from [#writeZip].
  static boolean isSampleZip(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return ZIP_COMMENT.equals(zip.getComment());
    } catch (ZipException _) {
      return false;
    }
  }

  private List<LocalDate> weekdays() {
    return month
        .atDay(1)
        .datesUntil(month.plusMonths(1).atDay(1))
        .filter(day -> day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0)
        .toList();
  }
}
