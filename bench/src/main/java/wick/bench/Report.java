package wick.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bench.Contender.Role;
import wick.bench.Workload.Faster;
import wick.bench.Workload.NoSlowerThanPython;
import wick.bench.Workload.Scales;
import wick.data.Text;

/// The results as Markdown.
final class Report {
  static final String HEADER =
      """
      | Workload | Work | Wick | DuckDB | Polars | Ratio | Target | Verdict |
      |---|---|--:|--:|--:|--:|--:|---|\
      """;

  private record Score(String ratio, String target, String verdict) {}

  private Report() {}

  static String row(Workload workload, Map<Role, Measurement> results) {
    Score score =
        switch (workload.target()) {
          case Faster faster -> againstPeers(faster.ratio(), results);
          case NoSlowerThanPython _ -> againstPeers(1, results);
          case Scales scales -> againstItself(scales, results);
        };
    return Stream.of(
            "`" + workload.name() + "`",
            workload.description(),
            cost(results.get(Role.WICK)),
            cost(results.get(Role.DUCKDB)),
            cost(results.get(Role.POLARS)),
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

  private static Score againstPeers(double target, Map<Role, Measurement> results) {
    String wanted = Text.format("%.0fx", target);
    double wick = requireNonNull(results.get(Role.WICK)).seconds();
    return Stream.of(Role.DUCKDB, Role.POLARS)
        .flatMap(peer -> Stream.ofNullable(results.get(peer)))
        .map(peer -> peer.seconds() / wick)
        .min(Comparator.naturalOrder())
        .map(ratio -> new Score(Text.format("%.2fx", ratio), wanted, verdict(ratio >= target)))
        .orElse(new Score("", wanted, ""));
  }

  private static Score againstItself(Scales target, Map<Role, Measurement> results) {
    Measurement large = requireNonNull(results.get(Role.WICK));
    double base = requireNonNull(results.get(Role.WICK_BASE)).seconds();
    boolean quick = large.seconds() <= target.multiple() * base;
    return new Score(
        Text.format("%.1f times its %.2f s", large.seconds() / base, base),
        Text.format("%.0f times, under %,d MB", target.multiple(), target.megabytes()),
        quick && Double.isNaN(large.megabytes())
            ? "memory unknown"
            : verdict(quick && large.megabytes() < target.megabytes()));
  }

  private static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  private static String cost(@Nullable Measurement cost) {
    if (cost == null) {
      return "";
    }
    String memory =
        Double.isNaN(cost.megabytes()) ? "" : Text.format(", %,.0f MB", cost.megabytes());
    return Text.format("%.2f s%s", cost.seconds(), memory);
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
