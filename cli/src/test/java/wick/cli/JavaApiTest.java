package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import wick.Result;
import wick.Table;
import wick.Ticks;
import wick.Wick;
import wick.data.Batch;
import wick.data.WickException;

/// The examples in the Javadoc of [Wick], [Ticks] and [Result], against the commands.
class JavaApiTest extends WithStore {
  @Test
  void loadAndBarsGiveWhatTheCommandsGive() {
    Path data = file("currency_data/a.csv", HEADER + days(1, 1, 2, 3)).getParent();
    Path ohlc = dir.resolve("ohlc.csv");

    try (Wick wick = Wick.open(store())) {
      Table table = wick.table("t");
      table.load(data.toString());
      try (Result bars = table.bars("1d").from("2024-03").to("2024-06").run()) {
        assertThat(bars.writeTo(ohlc)).isEqualTo(3);
      }
    }

    assertThat(ohlc).hasContent(bars("--every 1d --from 2024-03 --to 2024-06").result());
  }

  @Test
  void appendedTicksAreSeenAtOnceAndAllCount() {
    Instant now = Instant.now();
    try (Wick wick = Wick.open(store())) {
      Table table = wick.table("t");
      table.append(new Ticks("price", "size").add(now, "ACME", 50.02, 100));
      table.append(new Ticks("price", "size").add(now, "ACME", 50.02, 100));

      assertThat(bars("--every 1d").column("volume")).containsExactly("200");
      try (Result last = table.ticks().last().run()) {
        assertThat(last.toList())
            .containsExactly(Map.of("time", now, "sym", "ACME", "price", 50.02, "size", 100.0));
      }
    }
  }

  @Test
  void aResultIsReadInBatchesFromTheVersionThatItBeganWith() {
    load(HEADER + days(4, 1) + days(5, 2)).result();
    List<Double> seen = new ArrayList<>();

    try (Wick wick = Wick.open(store());
        Result result = wick.table("t").bars("1d").run()) {
      stored("table drop t").result();
      for (Batch bars : result) {
        double[] closes = bars.doubles("close");
        Arrays.stream(closes, 0, bars.rows()).forEach(seen::add);
      }
    }

    assertThat(seen).containsExactly(4.0, 5.0);
  }

  @Test
  void aTickThatDoesNotFitIsRefusedWithACause() {
    load(HEADER + days(1, 1)).result();

    try (Wick wick = Wick.open(store())) {
      Ticks ticks = new Ticks("price").add(Instant.now(), "ACME", "dear");
      assertThatThrownBy(() -> wick.table("t").append(ticks))
          .isInstanceOf(WickException.class)
          .hasMessageContaining("price");
    }
  }
}
