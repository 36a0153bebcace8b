package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolsTest extends WithFolder {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          AAPL.csv,                                AAPL
          BRK.B.csv,                               BRK.B
          0700.csv,                                0700
          AAPL_2024-05-14_trades.csv,              AAPL
          trades_AAPL_202405.csv,                  AAPL
          2024-05-14_AAPL.csv,                     AAPL
          AAPL20240514.csv,                        AAPL
          AAPL_20240514_093000.csv,                AAPL
          AAPL_2024-05-14_to_2024-05-20.csv,       AAPL
          AAPL_14.05.2024 (1).csv,                 AAPL
          AAPL_2024_Q2 - Copy.csv,                 AAPL
          AAPL/2024-05-14.csv,                     AAPL
          AAPL/2024/05/14.csv,                     AAPL
          AAPL/trades.csv,                         AAPL
          AAPL/trades/2024-05-14_trades.csv,       AAPL
          AAPL/date=2024-05-14/part-0.csv,         AAPL
          sym=EUR%2FUSD/0.csv,                     EUR/USD
          Downloads/trades.csv,                    trades
          US/BAR_2024-05-14.csv,                   BAR
          US/3M_2024-05-14.csv,                    3M
          ES_M5.csv,                               ES_M5
          ES_H25.csv,                              ES_H25
          EURUSD_1M.csv,                           EURUSD_1M
          ES=F.csv,                                ES=F
          """)
  void withNoSymbolColumnThePathGivesTheSymbol(String path, String symbol) {
    assertThat(wick("ticks", file(path, "time,price\n2024-05-14,7\n")).column("sym"))
        .containsExactly(symbol);
  }

  @ParameterizedTest
  @ValueSource(strings = {"EURUSD_M5.csv", "EURUSD_1d_2024.csv", "EURUSD-daily.csv"})
  void aFileOfBarsMayHaveTheirLengthInItsName(String name) {
    Path file = file(name, "time,open,high,low,close\n2024-05-14,2,3,1,2\n");

    assertThat(wick("ticks", file).column("sym")).containsExactly("EURUSD");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void symbolsUnderAnUnknownHeadingAreNotMerged(int runLength) {
    Path file =
        file(
            "a.csv",
            "time,Wertpapier,price\n"
                + lines(
                    200,
                    row ->
                        (1_715_694_307 + row)
                            + (row / runLength % 2 == 0 ? ",ACME,50" : ",ZINC,410")));

    wick("bars", file, "--every 1d").refused("\"wertpapier\"", "--input-columns time,sym,price");
    assertThat(wick("bars", file, "--every 1d --input-columns time,sym,price").column("sym"))
        .containsExactly("ACME", "ZINC");
    assertThat(wick("bars", file, "--every 1d --set sym=X").column("sym")).containsExactly("X");
  }

  @Test
  void otherTextIsNotTakenForSymbols() {
    Path file =
        file(
            "ACME.csv",
            "time,venue,price\n"
                + lines(200, row -> (1_715_694_307 + row) + ",V" + row % 3 + ",50." + row));

    assertThat(wick("bars", file, "--every 1d").column("sym")).containsExactly("ACME");
  }

  @Test
  void aSymbolThatMatchesNothingSuggestsTheNearest() {
    Path file = file("a.csv", HEADER + trades("EUR/USD", 2) + trades("ZINC", 2));

    wick("ticks", file, "--sym eurusd").refused("\"eurusd\"", "EUR/USD");
    Run partly = wick("ticks", file, "--sym ZINC,eurusd");
    assertThat(partly.rows()).hasSize(2);
    assertThat(partly.err()).contains("Nearest: ", "EUR/USD");
  }
}
