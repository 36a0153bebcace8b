package wick.bench;

import static wick.bench.Job.Bars.DAY;
import static wick.bench.Job.Bars.MINUTE;
import static wick.bench.Role.DUCKDB;
import static wick.bench.Role.WICK;
import static wick.bench.Role.WICK_BASE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.bench.Workload.Trial;
import wick.data.Text;

/// Trials of the commands that fill and read a store.
final class StoreTrials {
  /// A command of a tenth of a second needs more runs for a steady median.
  private static final int SHORT_RUNS = 5;

  private StoreTrials() {}

  /// Against DuckDB, whose start-up is left out. Every tick of the two stores is compared.
  static Trial load(Dataset input) {
    return rig -> {
      Turns turns = new Turns();
      turns.add(WICK, _ -> rig.stores().loadWick(input));
      if (rig.hasPeers()) {
        turns.add(DUCKDB, _ -> rig.stores().loadDuckDb(input));
      }
      Map<Role, Measurement> costs = turns.takeUpTo(rig.runs());
      if (rig.hasPeers()) {
        Path ticks = answer(rig, input, new Job.Ticks("parquet"), List.of());
        Answers.requireSame(ticks, rig.stores().parquet(input));
      }
      return costs;
    };
  }

  static Trial size(Dataset input) {
    return rig -> {
      Path bars = answer(rig, input, DAY, List.of());
      long ticks =
          Long.parseLong(
              DuckDb.column("SELECT sum(count) FROM " + DuckDb.literal(bars)).getFirst());
      Footprint wick = Footprint.of(rig.stores().wick(input), ticks);
      if (!rig.hasPeers()) {
        return Map.of(WICK, wick);
      }
      Answers.requireSame(bars, duckDbAnswer(rig, input, DAY, "true"));
      return Map.of(WICK, wick, DUCKDB, Footprint.of(rig.stores().duckDb(input), ticks));
    };
  }

  /// A day's 1-minute bars from the store, against those of a file of 1,000 rows.
  ///
  /// @param symbol null for all of them
  static Trial command(Dataset input, LocalDate day, @Nullable String symbol) {
    List<String> flags = new ArrayList<>(List.of("--from", day.toString(), "--to", day.toString()));
    if (symbol != null) {
      flags.addAll(List.of("--sym", symbol));
    }
    String filter =
        Text.format("time::DATE = '%s'", day)
            + (symbol == null ? "" : " AND sym = '" + symbol + "'");
    return rig -> {
      Contender wick = query(rig, input, MINUTE, flags);
      Path small = rig.data().get(Quotes.THOUSAND_ROWS);
      Contender base = WickCommand.onFiles(MINUTE, small, rig.result(WICK_BASE.fileName("csv")));
      Turns turns = new Turns();
      turns.add(WICK, _ -> wick.run());
      turns.add(WICK_BASE, _ -> base.run());
      Map<Role, Measurement> costs = turns.takeUpTo(SHORT_RUNS * rig.runs());
      if (rig.hasPeers()) {
        Answers.requireSame(wick.output(), duckDbAnswer(rig, input, MINUTE, filter));
      }
      return costs;
    };
  }

  /// Against Wick itself on `base`.
  ///
  /// @param dailyBars those of `input`, in files whose names put the rows in order
  static Trial scaling(Dataset input, Dataset base, Dataset dailyBars) {
    return rig -> {
      Turns turns = new Turns();
      turns.add(WICK, _ -> rig.stores().loadWick(input));
      turns.add(WICK_BASE, _ -> rig.stores().loadWick(base));
      Map<Role, Measurement> costs = turns.takeUpTo(rig.runs());
      if (rig.hasPeers()) {
        Answers.requireSame(answer(rig, input, DAY, List.of()), rig.data().glob(dailyBars));
      }
      return costs;
    };
  }

  /// Adds a day to the store of `input`, against adding it to an empty one. Each run adds the next
  /// day, since a load of the same ticks would add nothing.
  ///
  /// @param lastDay the quotes of [Quotes#LAST_DAY], which every new day repeats
  static Trial addDay(Dataset input, Dataset lastDay) {
    return rig -> {
      Path store = rig.stores().wick(input);
      Path days = rig.result("days");
      for (int run = 1; run <= rig.runs(); run++) {
        Quotes.postpone(rig.data().get(lastDay), run, Files.createDirectories(day(days, run)));
      }
      Turns turns = new Turns();
      turns.add(WICK, run -> WickCommand.load(day(days, run), store).run());
      turns.add(WICK_BASE, run -> WickCommand.load(day(days, run), rig.result("new-" + run)).run());
      Map<Role, Measurement> costs = turns.take(rig.runs());
      if (rig.hasPeers()) {
        Path expected = rig.result(DUCKDB.fileName(MINUTE.format()));
        DuckDb.execute(DuckDbSql.onFiles(MINUTE, input.layout(), days.resolve("*/*"), expected));
        List<String> added = List.of("--from", Quotes.LAST_DAY.plusDays(1).toString());
        Answers.requireSame(answer(rig, input, MINUTE, added), expected);
      }
      return costs;
    };
  }

  /// Runs a job on Wick's store, untimed, and returns the result's file.
  static Path answer(Rig rig, Dataset input, Job job, List<String> flags) throws IOException {
    Contender wick = query(rig, input, job, flags);
    wick.run();
    return wick.output();
  }

  private static Contender query(Rig rig, Dataset input, Job job, List<String> flags)
      throws IOException {
    Path output = rig.result(WICK.fileName(job.format()));
    return WickCommand.onStore(job, rig.stores().wick(input), flags, output);
  }

  private static Path duckDbAnswer(Rig rig, Dataset input, Job job, String filter)
      throws IOException {
    Path output = rig.result(DUCKDB.fileName(job.format()));
    String select = DuckDbSql.select(job, input.layout(), "(FROM ticks WHERE " + filter + ")");
    DuckDb.execute(DuckDbSql.use(rig.stores().duckDb(input)) + DuckDbSql.copy(select, output));
    return output;
  }

  private static Path day(Path days, int run) {
    return days.resolve(Integer.toString(run));
  }
}
