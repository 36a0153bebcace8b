package wick.bench;

import static wick.bench.Job.Bars.DAY;
import static wick.bench.Job.Bars.HOUR;
import static wick.bench.Job.Bars.MINUTE;
import static wick.bench.Job.Bars.QUARTER_HOUR;
import static wick.bench.Job.Bars.SECOND;
import static wick.bench.Job.Bars.TEN_SECONDS;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bench.Job.Ticks;
import wick.bench.Workload.Compact;
import wick.bench.Workload.Faster;
import wick.bench.Workload.None;
import wick.bench.Workload.Scales;
import wick.bench.Workload.Target;
import wick.bench.Workload.Trial;
import wick.bench.Workload.Within;
import wick.data.Text;
import wick.data.UsageException;

/// Everything that is measured.
final class Workloads {
  private static final List<Workload> FILES =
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
              FileTrials.startUp(MINUTE, Quotes.THOUSAND_ROWS),
              new Faster(1)),
          new Workload(
              "tenfold",
              "daily bars, ten times the FX set as zip",
              FileTrials.scaling(DAY, Quotes.TENFOLD_ZIP, Quotes.ZIP, Quotes.TENFOLD_BARS),
              new Scales(10, 1_000)));

  private static final Stored FX = new Stored("fx", "FX set", Quotes.CSV);
  private static final Stored SYMBOLS = new Stored("symbols", "5,000 symbols", Trades.MANY_SYMBOLS);
  private static final Stored NOISY = new Stored("noisy", "noisy FX set", Quotes.NOISY);

  private static final List<Workload> STORE =
      Stream.of(
              FX.loading(new Compact(3.8)),
              FX.queries(),
              List.of(FX.command(LocalDate.of(2020, 3, 2), null)),
              SYMBOLS.loading(new None()),
              SYMBOLS.queries(),
              // All of them would make two million bars, which would be no test of start-up.
              List.of(SYMBOLS.command(LocalDate.of(2024, 4, 3), "AAA")),
              NOISY.loading(new None()),
              List.of(
                  new Workload(
                      "store-tenfold-load",
                      "load ten times the FX set from zip",
                      StoreTrials.scaling(Quotes.TENFOLD_ZIP, Quotes.ZIP, Quotes.TENFOLD_BARS),
                      new Scales(10, 1_000)),
                  new Workload(
                      "store-tenfold-day",
                      "add a day to that store, against an empty one",
                      StoreTrials.addDay(Quotes.TENFOLD_ZIP, Quotes.TENFOLD_LAST_DAY),
                      new Within(1.5))))
          .flatMap(List::stream)
          .toList();

  static final List<Workload> ALL =
      Stream.of(FILES, STORE, ServerWorkloads.ALL, KdbWorkloads.ALL).flatMap(List::stream).toList();

  /// The workloads on one dataset's stores.
  private record Stored(String key, String title, Dataset input) {
    List<Workload> loading(Target size) {
      return List.of(
          workload("load", "load from CSV", StoreTrials.load(input), new Faster(2.5)),
          workload("size", "size on disk", StoreTrials.size(input), size));
    }

    List<Workload> queries() {
      return List.of(
          warm("1d", "daily bars", WarmTrial.of(input, DAY), 20),
          warm("1h", "hourly bars", WarmTrial.of(input, HOUR), 20),
          warm("10s", "10-second bars", WarmTrial.of(input, TEN_SECONDS), 2),
          warm("hour", "an hour of one symbol", WarmTrial.ofHours(input), 2),
          warm("last", "each symbol's last tick", WarmTrial.of(input, new Question.Last()), 2));
    }

    Workload command(LocalDate day, @Nullable String symbol) {
      String work = (symbol == null ? "a day" : "one symbol's day") + " of bars, with start-up";
      return workload("command", work, StoreTrials.command(input, day, symbol), new Within(2));
    }

    private Workload warm(String name, String work, Trial trial, double ratio) {
      return workload(name, work, trial, new Faster(ratio));
    }

    private Workload workload(String name, String work, Trial trial, Target target) {
      return new Workload("store-" + key + "-" + name, work + ", " + title, trial, target);
    }
  }

  private Workloads() {}

  /// The workloads that any of `names` stands for, once each and in the order of [#ALL], in which
  /// none changes a store that a later one needs.
  static List<Workload> select(List<String> names) {
    List<Workload> chosen = names.stream().flatMap(name -> named(name).stream()).toList();
    return names.isEmpty() ? ALL : ALL.stream().filter(chosen::contains).toList();
  }

  /// Takes a whole name, its start up to a hyphen, or `files` for all that use no store.
  private static List<Workload> named(String name) {
    List<Workload> found =
        name.equals("files")
            ? FILES
            : ALL.stream().filter(each -> (each.name() + "-").startsWith(name + "-")).toList();
    if (found.isEmpty()) {
      throw new UsageException("there is no workload " + Text.quote(name), "see --list");
    }
    return found;
  }

  private static Workload race(
      String name, String description, Dataset input, Job job, double ratio) {
    return new Workload(name, description, FileTrials.race(job, input, input), new Faster(ratio));
  }

  /// Neither peer scans zip archives, so they get gzip.
  private static Workload zipRace(String name, String description, Job job, double ratio) {
    return new Workload(
        name, description, FileTrials.race(job, Quotes.ZIP, Quotes.GZIP), new Faster(ratio));
  }
}
