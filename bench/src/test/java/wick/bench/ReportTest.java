package wick.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.bench.Role.DUCKDB;
import static wick.bench.Role.POLARS;
import static wick.bench.Role.QUESTDB;
import static wick.bench.Role.WICK;
import static wick.bench.Role.WICK_BASE;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void runsGiveTheirMedianTimeAndHighestMemory() {
    assertThat(Measurement.of(List.of(cost(9, 1), cost(1, 7), cost(2, 3)))).isEqualTo(cost(2, 7));
    assertThat(Measurement.of(List.of(cost(3, 1), cost(1, 1)))).isEqualTo(cost(2, 1));
  }

  @Test
  void theRatioIsAgainstTheFastestPeer() {
    assertThat(race(8, 5)).endsWith("| 5.00x | 4x | met |");
    assertThat(race(3, 8)).endsWith("| 3.00x | 4x | **missed** |");
  }

  @Test
  void withoutPeersThereIsNoVerdict() {
    assertThat(Report.row(named("csv-1d"), Map.of(WICK, cost(1, 50))))
        .endsWith("| 1.00 s, 50 MB |  |  |  |  | 4x |  |");
  }

  @Test
  void scalingNeedsBothTimeAndMemory() {
    assertThat(tenfold(cost(9, 900))).endsWith("| met |");
    assertThat(tenfold(cost(11, 900))).endsWith("| **missed** |");
    assertThat(tenfold(cost(9, 1_100))).endsWith("| **missed** |");
    assertThat(tenfold(cost(9, Double.NaN))).endsWith("| memory unknown |");
  }

  @Test
  void shortTimesAreInMillisecondsAndQuestDbIsAPeer() {
    var costs = Map.of(WICK, warm(0.0005), DUCKDB, warm(0.002), QUESTDB, warm(0.00075));
    assertThat(Report.row(named("store-fx-hour"), costs))
        .endsWith("| 0.50 ms | 2.00 ms |  | 0.75 ms | 1.50x | 2x | **missed** |");
  }

  @Test
  void aSizeIsHeldToItsOwnLimitIfItHasOne() {
    var sizes = Map.of(WICK, new Footprint(4), DUCKDB, new Footprint(6));
    assertThat(Report.row(named("store-fx-size"), sizes))
        .endsWith("| 1.50x | 3.8 bytes a tick | **missed** |");
    assertThat(Report.row(named("store-noisy-size"), sizes)).endsWith("| 1.50x |  |  |");
  }

  @Test
  void singleLinesMustBeatQuestDbOrReachTheDisk() {
    assertThat(lines(2_000, 1_000, 9_000))
        .endsWith(
            "| 2,000 rows/s |  |  | 1,000 rows/s | 2.00x | 2x, or 90% of the disk's 9,000 rows/s | met |");
    assertThat(lines(1_500, 1_000, 1_600)).endsWith("| met |");
    assertThat(lines(1_500, 1_000, 1_700)).endsWith("| **missed** |");
  }

  @Test
  void latenciesAreGivenAsPercentiles() {
    List<Long> nanos = LongStream.range(0, 200).mapToObj(at -> (200 - at) * 100_000).toList();
    Latency latency = Latency.of(nanos, new Rate(2.5e6, 300));
    assertThat(Report.row(named("server-busy-latest"), Map.of(WICK, latency)))
        .contains("| p50 10.00 ms, p99 19.80 ms of 200, at 2.50 M rows/s, 300 MB |");
  }

  private static String lines(double wick, double questDb, double disk) {
    return Report.row(
        named("server-lines-1"),
        Map.of(WICK, rate(wick), QUESTDB, rate(questDb), Role.DISK, rate(disk)));
  }

  private static Rate rate(double rowsPerSecond) {
    return new Rate(rowsPerSecond, Double.NaN);
  }

  private static Workload named(String name) {
    return Workloads.select(List.of(name)).getFirst();
  }

  private static Measurement warm(double seconds) {
    return cost(seconds, Double.NaN);
  }

  private static String race(double duckDb, double polars) {
    return Report.row(
        named("csv-1d"),
        Map.of(WICK, cost(1, 1), DUCKDB, cost(duckDb, 1), POLARS, cost(polars, 1)));
  }

  private static String tenfold(Measurement wick) {
    return Report.row(named("tenfold"), Map.of(WICK, wick, WICK_BASE, cost(1, 1)));
  }

  private static Measurement cost(double seconds, double megabytes) {
    return new Measurement(seconds, megabytes);
  }
}
