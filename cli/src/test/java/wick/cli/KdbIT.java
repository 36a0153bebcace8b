package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.kx.c;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// KX's Java client against a real `wick serve`.
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class KdbIT extends WithStore {
  private static final String[] COLUMNS = {"time", "sym", "price", "volume"};
  private static final Instant MIDNIGHT = Instant.parse("2023-03-29T00:00:00Z");

  /// About the rows of one of `.Q.fs`'s chunks.
  private static final int CHUNK = 3_000;

  private Process server;
  private String url;
  private c client;

  @AfterEach
  void kill() throws Exception {
    if (server != null) {
      server.destroyForcibly().waitFor();
      client.close();
    }
  }

  private void start() throws Exception {
    Path log = dir.resolve("log");
    server =
        new ProcessBuilder(
                Run.words(
                    "../bin/wick serve --port 0 --store",
                    store(),
                    "--config",
                    dir.resolve("config")))
            .redirectError(log.toFile())
            .start();
    url = String.valueOf(server.inputReader().readLine()).replace("Listening on ", "");
    Matcher port =
        Pattern.compile("the tp of DemoPipeline is on port (\\d+)").matcher(Files.readString(log));
    assertThat(port.find()).as(Files.readString(log)).isTrue();
    client = new c("127.0.0.1", Integer.parseInt(port.group(1)), "feed:" + Served.TOKEN);
  }

  private void rollOver(String pipeline) {
    Run.wick(
            "pipeline --rollover",
            pipeline,
            "--instance 0 --include-today --url",
            url,
            "--token",
            Served.TOKEN)
        .result();
  }

  private static String between(String text, String start, String end) {
    int from = text.indexOf(start);
    return text.substring(from, text.indexOf(end, from));
  }

  /// Trades whose volumes count from `first`.
  private static c.Flip trades(int first, int count) {
    return new c.Flip(
        COLUMNS,
        new Object[] {
          IntStream.range(first, first + count)
              .mapToObj(row -> MIDNIGHT.plusSeconds(10).plusMillis(row))
              .toArray(Instant[]::new),
          IntStream.range(first, first + count)
              .mapToObj(row -> "S" + row % 7)
              .toArray(String[]::new),
          new double[count],
          LongStream.range(first, first + count).toArray()
        });
  }

  private static c.Flip parsed(String csv) {
    List<String[]> rows = csv.strip().lines().map(line -> line.split(",", -1)).toList();
    DateTimeFormatter times =
        DateTimeFormatter.ofPattern("uuuu.MM.dd'D'HH:mm:ss.n").withZone(ZoneOffset.UTC);
    return new c.Flip(
        COLUMNS,
        new Object[] {
          rows.stream().map(row -> times.parse(row[0], Instant::from)).toArray(Instant[]::new),
          rows.stream().map(row -> row[1]).toArray(String[]::new),
          rows.stream().mapToDouble(row -> Double.parseDouble(row[2])).toArray(),
          rows.stream().mapToLong(row -> Long.parseLong(row[3])).toArray()
        });
  }

  @Test
  void refinerysOwnExampleRunsEndToEnd() throws Exception {
    String page = Files.readString(Shared.file("seeds/003_99bfd87b1a0ea486.txt"));
    String pipeline =
        between(page, "pipeline:\n", "Creating the table").replaceAll("port: \\d+", "port: 0");
    file("config/pipelines/demo.yaml", pipeline);
    file("config/tables/demo.yaml", between(page, "table:\n", "Publishing the data"));
    file(
        "config/pipelines/static.yaml",
        pipeline
            .replace("DemoPipeline", "Static\n  allow-non-timeseries-data: true")
            .replace("demo", "static"));
    file(
        "config/tables/static.yaml",
        """
        table:
          name: Names
          id-col: sym
          taxonomy: [{data-source: static}]
          columns: [{name: sym, data-type: symbol}, {name: lot, data-type: long}]
        """);
    stored("setup --admin-token", Served.TOKEN).result();
    start();
    String query = page.substring(page.indexOf(".gwClient.query.sync["));

    c.Flip three = parsed(between(page, "2023.03.29D", "Creating the publishing"));
    client.k(new Object[] {"upd", "DemoTable", three});
    assertThat((String[]) ((c.Flip) client.k(query)).at("sym")).isEmpty();
    rollOver("DemoPipeline");
    c.Flip shown = (c.Flip) client.k(query);
    assertThat(shown.x).containsExactly("sym", "time", "price", "volume");
    for (String column : COLUMNS) {
      assertThat(shown.at(column)).isEqualTo(three.at(column));
    }

    int large = 100 * CHUNK;
    for (int row = 0; row < large; row += CHUNK) {
      client.ks(new Object[] {"upd", "DemoTable", trades(row, CHUNK)});
    }
    Instant now = Instant.now();
    client.ks("upd", "DemoTable", new Object[] {now, "OWN", 1.0, (long) large});
    client.ks(
        "upd",
        "Names",
        new c.Flip(
            new String[] {"sym", "lot"}, new Object[] {new String[] {"JPM"}, new int[] {100}}));
    client.k("");
    rollOver("DemoPipeline");
    rollOver("Static");

    c.Flip all = (c.Flip) client.k(query);
    long[] volumes = (long[]) all.at("volume");
    assertThat(
            Arrays.mismatch(
                Arrays.copyOfRange(volumes, 3, volumes.length),
                LongStream.rangeClosed(0, large).toArray()))
        .isEqualTo(-1);
    assertThat(((Instant[]) all.at("time"))[volumes.length - 1]).isEqualTo(now);
    c.Flip names =
        (c.Flip) client.k(query.replace("`demo", "`static").replace("DemoTable", "Names"));
    assertThat((long[]) names.at("lot")).containsExactly(100);
  }

  @Test
  void rowsThatASyncCallOrABarrierHasAcknowledgedSurviveAKill() throws Exception {
    file(
        "config/pipelines/demo.yaml",
        "pipeline: {name: DemoPipeline, type: realtime, taxonomy: {region: emea}, processes: {tp: {port: 0}, rdb: {}}}");
    file(
        "config/tables/t.yaml",
        """
        table:
          name: t
          id-col: sym
          time-col: time
          taxonomy: [{region: emea}]
          columns:
            - {name: time, data-type: timestamp}
            - {name: sym, data-type: symbol}
            - {name: price, data-type: float}
            - {name: volume, data-type: long}
        """);
    stored("setup --admin-token", Served.TOKEN).result();
    start();
    client.k("upd", "t", trades(0, CHUNK));
    kill();

    start();
    for (int row = CHUNK; row < 3 * CHUNK; row++) {
      client.ks("upd", "t", trades(row, 1));
      if (row == 2 * CHUNK - 1) {
        client.k("");
      }
    }
    kill();

    start();
    c.Flip left =
        (c.Flip) client.k("getTicks `dataType`startDate`endDate`idList!(`t;2023.03.29;.z.d;`)");
    long[] volumes = (long[]) left.at("volume");
    assertThat(volumes.length).isBetween(2 * CHUNK, 3 * CHUNK);
    assertThat(volumes)
        .as("a first part of what was sent")
        .isEqualTo(LongStream.range(0, volumes.length).toArray());
  }
}
