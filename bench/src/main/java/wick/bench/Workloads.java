package wick.bench;

import static wick.bench.Job.Bars.DAY;
import static wick.bench.Job.Bars.MINUTE;
import static wick.bench.Job.Bars.QUARTER_HOUR;
import static wick.bench.Job.Bars.SECOND;

import java.util.List;
import wick.bench.Job.Ticks;
import wick.bench.Workload.Faster;
import wick.bench.Workload.NoSlowerThanPython;
import wick.bench.Workload.Scales;
import wick.data.Text;
import wick.data.UsageException;

/// Everything that is measured.
final class Workloads {
  static final List<Workload> ALL =
      List.of(
          race("csv-1d", "daily bars, FX set as CSV", Quotes.CSV, DAY, 4),
          race("csv-1m", "1-minute bars, FX set as CSV", Quotes.CSV, MINUTE, 4),
          zipRace("zip-1d", "daily bars, FX set as zip", DAY, 4),
          zipRace("zip-1m", "1-minute bars, FX set as zip", MINUTE, 4),
          race("trades", "1-minute bars with volume and vwap", Trades.FEW_SYMBOLS, MINUTE, 3),
          race("symbols", "15-minute bars, 5,000 symbols", Trades.MANY_SYMBOLS, QUARTER_HOUR, 3),
          race("one-file", "daily bars, FX set as one file", Quotes.ONE_FILE, DAY, 3),
          race("quoted", "daily bars, every cell quoted", Quotes.QUOTED, DAY, 2),
          race("unsorted", "1-minute bars, rows shuffled", Quotes.SHUFFLED, MINUTE, 2),
          race("csv-1s", "1-second bars, FX set as CSV", Quotes.CSV, SECOND, 2),
          race("tiny-files", "daily bars, thousands of tiny files", Quotes.TINY_FILES, DAY, 2),
          race("ticks-csv", "ticks to CSV", Quotes.CSV, new Ticks("csv"), 2),
          race("ticks-parquet", "ticks to Parquet", Quotes.CSV, new Ticks("parquet"), 2),
          new Workload(
              "small",
              "1-minute bars, 1,000 rows, with start-up",
              Quotes.THOUSAND_ROWS,
              MINUTE,
              new NoSlowerThanPython()),
          new Workload(
              "tenfold",
              "daily bars, ten times the FX set as zip",
              Quotes.TENFOLD_ZIP,
              DAY,
              new Scales(10, Quotes.ZIP, 1_000, Quotes.TENFOLD_BARS)));

  private Workloads() {}

  static Workload named(String name) {
    return ALL.stream()
        .filter(workload -> workload.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new UsageException("there is no workload " + Text.quote(name), "see --list"));
  }

  private static Workload race(
      String name, String description, Dataset input, Job job, double ratio) {
    return new Workload(name, description, input, job, new Faster(ratio, input));
  }

  /// Neither peer scans zip archives, so they get gzip.
  private static Workload zipRace(String name, String description, Job job, double ratio) {
    return new Workload(name, description, Quotes.ZIP, job, new Faster(ratio, Quotes.GZIP));
  }
}
