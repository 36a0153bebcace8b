package wick.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bench.Workload.Compact;
import wick.bench.Workload.Faster;
import wick.bench.Workload.FasterOrDiskBound;
import wick.bench.Workload.None;
import wick.bench.Workload.Outruns;
import wick.bench.Workload.Scales;
import wick.bench.Workload.Within;
import wick.data.Text;

/// The results as Markdown.
final class Report {
  static final String HEADER =
      """
      | Workload | Work | Wick | DuckDB | Polars | QuestDB | Ratio | Target | Verdict |
      |---|---|--:|--:|--:|--:|--:|--:|---|\
      """;

  private static final String MET = "met";

  /// The share of the disk's rate that counts as reaching it.
  private static final double DISK_BOUND = 0.9;

  private record Score(String ratio, String target, String verdict) {}

  private Report() {}

  static String row(Workload workload, Map<Role, ? extends Cost> results) {
    Cost wick = requireNonNull(results.get(Role.WICK));
    Optional<Double> lead = leadOverPeers(wick, results);
    String ratio = lead.map(times -> Text.format("%.2fx", times)).orElse("");
    Score score =
        switch (workload.target()) {
          case Faster(double least) ->
              new Score(
                  ratio, plain(least) + "x", lead.map(times -> verdict(times >= least)).orElse(""));
          case FasterOrDiskBound(double least) -> {
            Rate disk = (Rate) requireNonNull(results.get(Role.DISK));
            boolean isBound = disk.amount() / wick.amount() >= DISK_BOUND;
            yield new Score(
                ratio,
                Text.format(
                    "%sx, or %.0f%% of the disk's %s", plain(least), 100 * DISK_BOUND, cost(disk)),
                lead.map(times -> verdict(times >= least || isBound)).orElse(""));
          }
          case Outruns(double least) -> {
            Cost base = requireNonNull(results.get(Role.WICK_BASE));
            double times = base.amount() / wick.amount();
            yield new Score(
                Text.format("%.2fx its %s", times, cost(base)),
                plain(least) + "x",
                verdict(times >= least));
          }
          case Compact(double most) ->
              new Score(ratio, plain(most) + " bytes a tick", verdict(wick.amount() <= most));
          case None _ -> new Score(ratio, "", "");
          case Within(double multiple) -> againstItself(multiple, wick, results);
          case Scales scales ->
              withMemory(
                  againstItself(scales.multiple(), wick, results),
                  ((Measurement) wick).megabytes(),
                  scales.megabytes());
        };
    return Stream.of(
            "`" + workload.name() + "`",
            workload.description(),
            cost(wick),
            cost(results.get(Role.DUCKDB)),
            cost(results.get(Role.POLARS)),
            cost(results.get(Role.QUESTDB)),
            score.ratio(),
            score.target(),
            score.verdict())
        .collect(joining(" | ", "| ", " |"));
  }

  static String machine() throws IOException {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return Text.format(
        "%s of %s, %.0f GB of memory, %s %s, Java %s",
        Text.count(system.getAvailableProcessors(), "core"),
        processor(),
        system.getTotalMemorySize() / 1e9,
        system.getName(),
        system.getVersion(),
        Runtime.version());
  }

  /// The best peer's cost over Wick's.
  private static Optional<Double> leadOverPeers(Cost wick, Map<Role, ? extends Cost> results) {
    return Stream.of(Role.DUCKDB, Role.POLARS, Role.QUESTDB)
        .flatMap(peer -> Stream.ofNullable(results.get(peer)))
        .map(peer -> peer.amount() / wick.amount())
        .min(Comparator.naturalOrder());
  }

  private static Score againstItself(
      double multiple, Cost wick, Map<Role, ? extends Cost> results) {
    double base = requireNonNull(results.get(Role.WICK_BASE)).amount();
    return new Score(
        Text.format("%.1f times its %s", wick.amount() / base, time(base)),
        plain(multiple) + " times",
        verdict(wick.amount() <= multiple * base));
  }

  private static Score withMemory(Score time, double megabytes, int limit) {
    String memory = Double.isNaN(megabytes) ? "memory unknown" : verdict(megabytes < limit);
    return new Score(
        time.ratio(),
        Text.format("%s, under %,d MB", time.target(), limit),
        time.verdict().equals(MET) ? memory : time.verdict());
  }

  private static String verdict(boolean met) {
    return met ? MET : "**missed**";
  }

  private static String cost(@Nullable Cost cost) {
    return switch (cost) {
      case null -> "";
      case Footprint(double bytes) -> Text.format("%.2f bytes a tick", bytes);
      case Measurement(double seconds, double megabytes) -> time(seconds) + memory(megabytes);
      case Rate(double rows, double megabytes) ->
          (rows < 1e6
                  ? Text.format("%,.0f rows/s", rows)
                  : Text.format("%.2f M rows/s", rows / 1e6))
              + memory(megabytes);
      case Latency(double median, double p99, int queries, Rate writes) ->
          Text.format(
              "p50 %s, p99 %s of %,d, at %s", time(median), time(p99), queries, cost(writes));
    };
  }

  private static String memory(double megabytes) {
    return Double.isNaN(megabytes) ? "" : Text.format(", %,.0f MB", megabytes);
  }

  private static String time(double seconds) {
    return seconds < 0.1 ? Text.format("%.2f ms", seconds * 1e3) : Text.format("%.2f s", seconds);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private static String processor() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    List<String> lines = Files.isReadable(info) ? Files.readAllLines(info) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
