package wick.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.bench.Contender.Role.DUCKDB;
import static wick.bench.Contender.Role.POLARS;
import static wick.bench.Contender.Role.WICK;
import static wick.bench.Contender.Role.WICK_BASE;

import java.util.List;
import java.util.Map;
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
    assertThat(Report.row(Workloads.named("csv-1d"), Map.of(WICK, cost(1, 50))))
        .endsWith("| 1.00 s, 50 MB |  |  |  | 4x |  |");
  }

  @Test
  void scalingNeedsBothTimeAndMemory() {
    assertThat(tenfold(cost(9, 900))).endsWith("| met |");
    assertThat(tenfold(cost(11, 900))).endsWith("| **missed** |");
    assertThat(tenfold(cost(9, 1_100))).endsWith("| **missed** |");
    assertThat(tenfold(cost(9, Double.NaN))).endsWith("| memory unknown |");
  }

  private static String race(double duckDb, double polars) {
    return Report.row(
        Workloads.named("csv-1d"),
        Map.of(WICK, cost(1, 1), DUCKDB, cost(duckDb, 1), POLARS, cost(polars, 1)));
  }

  private static String tenfold(Measurement wick) {
    return Report.row(Workloads.named("tenfold"), Map.of(WICK, wick, WICK_BASE, cost(1, 1)));
  }

  private static Measurement cost(double seconds, double megabytes) {
    return new Measurement(seconds, megabytes);
  }
}
