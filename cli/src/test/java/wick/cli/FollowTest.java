package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.cli.remote.Request;
import wick.fetch.Site;
import wick.server.Options;

@Timeout(60)
class FollowTest {
  @TempDir Path dir;
  @AutoClose private Served served;

  /// A command that is still running, with both its streams as one.
  private record Running(BufferedReader lines, CompletableFuture<Integer> status) {
    void prints(String... expected) throws IOException {
      for (String line : expected) {
        assertThat(lines.readLine()).isEqualTo(line);
      }
    }
  }

  @BeforeEach
  void start() {
    served = Served.start(dir.resolve("store"), Options.LOCAL);
    write("A", 1, 0);
  }

  @Test
  void theHistoryAndThenEachTickIsPrintedAsItComes() throws IOException {
    Running ticks = follow("ticks --from 1970-01-01 --sym A --limit 3 --columns time,price");

    ticks.prints(
        "time,price", "1970-01-01T00:00:00Z,1", "Following marketdata/t. Stop with Ctrl-C.");
    write("B", 2, 1);
    write("A", 3, 2);
    ticks.prints("1970-01-01T00:00:02Z,3");
    write("A", 4, 3);
    ticks.prints("1970-01-01T00:00:03Z,4");

    assertThat(ticks.status().join()).isZero();
  }

  @Test
  void closedOnlyLeavesOutTheBarThatIsForming() throws IOException {
    long later = LocalDate.of(2200, 1, 1).toEpochDay() * 86_400;
    Running bars = follow("bars --every 1m --closed-only --format jsonl --columns close --limit 1");

    bars.prints("Following marketdata/t. Stop with Ctrl-C.");
    write("A", 2, later);
    write("A", 3, later + 59);
    write("A", 4, later + 60);

    bars.prints("{\"close\":3,\"closed\":true}");
    assertThat(bars.status().join()).isZero();
  }

  @Test
  void aTableThatIsNotThereYetIsSaidToBeMissing() throws IOException {
    Run.wick("table drop marketdata/t", served.flags()).result();
    Running ticks = follow("ticks --limit 1 --columns price");

    ticks.prints("Following marketdata/t, which does not exist yet. Stop with Ctrl-C.");
    write("A", 2, 1);

    ticks.prints("price", "2");
    assertThat(ticks.status().join()).isZero();
  }

  @Test
  void aServerThatEndsTheStreamSaysWhy() throws IOException {
    Running ticks = follow("ticks --last -q --columns price");
    ticks.prints("price", "1");

    served.close();

    assertThat(ticks.lines().readLine())
        .startsWith("wick: the server ended the stream: ")
        .contains("stopping");
    assertThat(ticks.status().join()).isEqualTo(Main.FAILURE);
  }

  @Test
  void aStreamThatJustEndsIsAFailureAndPrintsNoHalfEvent() {
    try (Site site =
        new Site().put("/api/live", ":\n\nevent: rows\ndata: 1970-01-01T00:00:00Z,A,10")) {
      Run.wick("ticks --table t --follow --url", site.url("")).refused("cut short", "--from");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ticks --follow, --table",
    "ticks --table t --follow -o out.csv, --output",
    "ticks --table t --follow --as-of 1, --as-of",
    "ticks --table t --follow --format parquet, jsonl or csv",
    "bars --table t --every 1m --closed-only, --follow"
  })
  void misuseIsExplained(String command, String part) {
    Run.wick(command, served.flags()).failed(Main.BAD_USAGE, part);
  }

  private Running follow(String command) throws IOException {
    PipedInputStream printed = new PipedInputStream(1 << 16);
    PrintStream both = new PrintStream(new PipedOutputStream(printed), true, UTF_8);
    Map<String, String> environment =
        Map.of("WICK_URL", served.server().url().toString(), "WICK_TOKEN", Served.TOKEN);
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), both, both, false, false, environment);
    List<String> words = Run.words(command, "--table marketdata/t --follow");
    return new Running(
        new BufferedReader(new InputStreamReader(printed, UTF_8)),
        CompletableFuture.supplyAsync(() -> Main.run(words, terminal), Thread::startVirtualThread));
  }

  private void write(String symbol, int price, long second) {
    byte[] line = ("t,symbol=" + symbol + " price=" + price + " " + second).getBytes(UTF_8);
    served
        .client()
        .send(
            Request.post("/api/v2/write?bucket=marketdata&precision=s")
                .sending("text/plain", out -> out.write(line)))
        .close();
  }
}
