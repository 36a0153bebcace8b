package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import wick.data.Text;
import wick.server.Options;

class FluxCommandTest extends WithStore {
  private static final String PRICES =
      "from(bucket: \"default\") |> range(start: 0) |> filter(fn: (r) => r._field == \"price\")";
  private static final String TRADES =
      """
      time,sym,exchange,price,size
      2024-05-14T12:00:00Z,ACME,X,10,1
      2024-05-14T12:00:00Z,ACME,X,11,2
      """;

  @Test
  void aLoadedTableIsAMeasurementWhereverTheScriptComesFrom() {
    load(TRADES).result();
    String expected = stored("flux", word(PRICES)).result();

    assertThat(expected.lines().skip(3))
        .satisfiesExactly(
            header -> assertThat(header).endsWith(",_value,_field,_measurement,exchange,sym"),
            first -> assertThat(first).endsWith(",2024-05-14T12:00:00Z,10,price,t,X,ACME"),
            second -> assertThat(second).endsWith(",11,price,t,X,ACME"),
            end -> assertThat(end).isEmpty());
    Path script = file("prices (all).flux", PRICES);
    assertThat(stored("flux", script).result()).contains(",11,price,t,X,ACME");
    assertThat(Run.withInput(PRICES.getBytes(UTF_8), "flux - --store", store()).result())
        .contains(",11,price,t,X,ACME");
    stored("flux missing.flux").refused("missing.flux");
  }

  @Test
  void aScriptThatUsesNoBucketMakesNoStore() {
    String script = "import \"array\" array.from(rows: [{a: \"\\x1b[2J\"}])";

    assertThat(Run.onScreen("flux", word(script), "--store", store()).result())
        .contains("[2J")
        .doesNotContain("\u001b");
    assertThat(store()).doesNotExist();
  }

  @Test
  void writesBesideAServerAndAfterWhatThatHasAcknowledged() {
    try (Served served = Served.start(store(), Options.LOCAL)) {
      load(TRADES).result();
      String copy =
          PRICES
              + " |> map(fn: (r) => ({r with _value: r._value * %s})) |> to(bucket: \"marketdata\")";
      for (String factor : List.of("2.0", "3.0")) {
        Run.wick("flux", word(Text.format(copy, factor)), served.flags()).result();
      }
      stored("flux", word(Text.format(copy, "4.0"))).result();

      assertThat(Run.wick("ticks --table marketdata/t", served.flags()).column("price"))
          .containsExactly("40", "44");
    }
  }

  @Test
  void aServersFailureIsAFailureEvenAfterItsFirstRows() {
    try (Served served = Served.start(store(), Options.LOCAL)) {
      load(TRADES).result();
      String broken = PRICES + " |> map(fn: (r) => ({r with _value: r._value + 1}))";
      String many = PRICES + " |> aggregateWindow(every: 1w, fn: count) |> yield(name: \"many\")\n";

      assertThat(Run.wick("flux", word(broken), served.flags()).err()).contains("line 1");
      Run late = Run.wick("flux", word(many + broken), served.flags());
      assertThat(late.status()).isEqualTo(Main.FAILURE);
      assertThat(late.err()).contains("after its first rows", "line 2").hasLineCount(2);
    }
  }
}
