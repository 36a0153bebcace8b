package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;

class PublishTest extends WithPipelines {
  private static final String ROW = "AB,2024.05.14D09:30:00.000000000,21,7\n";
  private static final String BAD = "AB,2024.05.14D09:30:00.000000000,dear,7\n";

  /// Enough for several requests.
  private static final int MANY = 250_000;

  @BeforeEach
  void start() {
    serve("rdb: {}");
  }

  private static String tied(int count) {
    return lines(count, row -> "AB,2024.05.14D09:30:00.000000000,22," + row);
  }

  @Test
  void aLargeFileKeepsItsOrderAndItsTwinsAndIsStoredOnce() throws IOException {
    String csv = ROW + tied(MANY) + ROW;
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(csv.getBytes(UTF_8));
    }

    assertThat(remote("publish Fills", file("a.csv.gz", packed.toByteArray())).err())
        .isEqualTo("Published 250,002 rows to Fills.\n");
    publish("Fills", csv);

    String expected = csv.replace("AB,2024.05.14D09:30:00.000000000", "2024-05-14T09:30:00Z,AB");
    assertThat(ticks("Fills").equals(expected.lines().toList())).isTrue();
  }

  @Test
  void aBadRowStoresNothingUnlessItIsSkipped() throws IOException {
    Path csv = file("a.csv", BAD.replace("dear", "1") + tied(20_000) + BAD + tied(20_000) + BAD);
    remote("publish Fills", csv).refused("a.csv:20002: price \"dear\"", "--skip-bad-rows");
    assertThat(ticks("Fills")).isEmpty();

    Path rejects = dir.resolve("rejects.csv");
    assertThat(remote("publish Fills", csv, "--rejects", rejects).err())
        .contains("Skipped 2 bad rows");
    assertThat(ticks("Fills")).hasSize(40_001);
    assertThat(Files.readAllLines(rejects)).hasSize(3).last().asString().contains(",40003,");
  }

  @Test
  void standardInputIsStoredAsItComesUpToABadLine() throws Exception {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try (PipedOutputStream feed = new PipedOutputStream()) {
      Terminal terminal =
          new Terminal(
              new PipedInputStream(feed),
              OutputStream.nullOutputStream(),
              new PrintStream(err, true, UTF_8),
              false,
              false,
              environment());
      CompletableFuture<Integer> status =
          CompletableFuture.supplyAsync(() -> Main.run(Run.words("publish Fills -"), terminal));

      feed.write(ROW.getBytes(UTF_8));
      feed.flush();
      await(() -> ticks("Fills").size() == 1);
      feed.write((ROW + BAD + ROW).getBytes(UTF_8));
      feed.flush();

      assertThat(status.get()).isEqualTo(Main.FAILURE);
    }
    assertThat(err.toString(UTF_8)).contains("stdin:3: price", "2 rows stored");
    assertThat(ticks("Fills")).hasSize(2);
  }

  @Test
  void stampedRowsGetTheServersTimeAndAreAlwaysAdded() {
    Path csv = file("a.csv", "AB,21,7\nAB,21,7\n");
    remote("publish Fills", csv).refused("3 cells", "--stamp-time");

    remote("publish Fills --stamp-time", csv).result();
    remote("publish Fills --stamp-time", csv).result();

    assertThat(ticks("Fills")).hasSize(4).containsOnly("2024-05-14T12:00:00Z,AB,21,7");
  }

  @Test
  void aTableOfNoPipelineTakesRowsAndItsTextStaysAsItWas() {
    Run.wick("table create notes time:time sym:symbol note:text --store", store()).result();
    Run.wick("load names", file("names.csv", "sym,issuer\nAB,Alpha\n"), "--store", store())
        .result();

    publish("notes", "2024-05-14,0700,\" =1+1, \"\"or\"\"\nNA\"\n");

    assertThat(Run.wick("ticks --table notes --format jsonl --store", store()).result())
        .contains("\"sym\":\"0700\"", "\" =1+1, \\\"or\\\"\\u000aNA\"");
    remote("publish names", file("b.csv", "CD,Cedar\n")).refused("reference table", "wick load");
    remote("publish Fils", file("a.csv", ROW)).refused("there is no table \"Fils\"");
  }

  @Test
  void aHeaderMayNameColumnsByTheirRoles() throws Exception {
    byte[] line = "t,topic=eq,symbol=AB Last=21,Qty=7 0".getBytes(UTF_8);
    post("/api/v2/write?bucket=other", TOKEN, line);
    String printed = Run.wick("ticks --table other/t --store", store()).result();

    publish("other/t", printed.replace("AB", "CD"));
    publish("other/t", "size,price,sym,time\n8,22,EF,1970-01-02\n");

    assertThat(ticks("other/t"))
        .containsExactly(
            "1970-01-01T00:00:00Z,AB,eq,21,7",
            "1970-01-01T00:00:00Z,CD,eq,21,7",
            "1970-01-02T00:00:00Z,EF,,22,8");
  }

  @Test
  void heldRowsAreSaidToWaitForARollover() {
    serve("hdb: {}");

    assertThat(remote("publish Fills", file("a.csv", ROW)).err())
        .contains("Published 1 row", "wick pipeline --rollover East --include-today");
  }

  @Test
  void aFolderWithNoDataIsRefused() {
    remote("publish Fills", dir.resolve("config")).refused("no data files");
  }

  @Test
  void stampingIsNotAdvisedToOneWhoStamps() {
    Run run = remote("publish Fills --stamp-time", file("a.csv", ROW));

    run.refused("4 cells");
    assertThat(run.err()).doesNotContain("use --stamp-time");
  }

  @Test
  void oneRequestIsOneFileStoredWholeOrNotAtAll() throws Exception {
    assertThat(postRows(ROW + ROW).body()).isEqualTo("{\"rows\":2}");
    assertThat(postRows("LOTS;Price;Ticker;At\n7;21;AB;2024-05-14 09:30\n").statusCode())
        .isEqualTo(200);
    HttpResponse<String> refused = postRows(tied(20_000) + BAD);

    assertThat(refused.statusCode()).isEqualTo(422);
    assertThat(refused.body()).contains("body:20001: price").doesNotContain("--skip-bad-rows");
    assertThat(postRows("ticker,at,wick copy\nCD,2024-05-14,0\n").body())
        .contains("a count from 1");
    assertThat(ticks("Fills")).hasSize(2);
  }

  private HttpResponse<String> postRows(String csv) throws Exception {
    return post("/api/publish?table=Fills", TOKEN, csv.getBytes(UTF_8));
  }

  @Test
  void aLostReplyNeverDoublesOrLosesRowsUnsaid() throws IOException {
    AtomicBoolean loseReply = new AtomicBoolean(true);
    HttpServer relay =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    relay.createContext("/", exchange -> pass(exchange, loseReply));
    relay.start();
    try {
      String url = "--url http://127.0.0.1:" + relay.getAddress().getPort();
      remote("publish Fills", file("a.csv", ROW + ROW), url).result();
      assertThat(loseReply.getAndSet(true)).isFalse();
      assertThat(ticks("Fills")).hasSize(2);

      remote("publish Fills --stamp-time", file("b.csv", "CD,1,1\n"), url)
          .refused("0 rows stored, and perhaps the next 1");
      assertThat(ticks("Fills")).hasSize(3);
    } finally {
      relay.stop(0);
    }
  }

  private void pass(HttpExchange exchange, AtomicBoolean loseReply) throws IOException {
    String target = exchange.getRequestURI().toString();
    boolean isPost = exchange.getRequestMethod().equals("POST");
    Request request =
        isPost
            ? Request.post(target).sending("text/csv", exchange.getRequestBody()::transferTo)
            : Request.get(target);
    try (exchange;
        Reply reply = new Client(server.url().toString(), TOKEN, null).send(request)) {
      if (!isPost || !loseReply.getAndSet(false)) {
        exchange.sendResponseHeaders(200, 0);
        reply.transferTo(exchange.getResponseBody());
      }
    }
  }

  @Test
  void timesWithNoOffsetAreInTheInputZone() {
    String csv =
        "AB,2023-11-05 01:50:00,1,1\nAB,2023-11-05 01:10:00,2,1\nAB,2023-11-05 12:00:00Z,3,1\n";
    String publish = "publish Fills --input-tz America/New_York";

    remote(publish, file("a.csv", csv)).result();
    remote(publish, file("b.csv", "AB,2024-03-10 02:30:00,1,1\n")).refused("b.csv:1", "skipped");

    assertThat(ticks("Fills"))
        .containsExactly(
            "2023-11-05T05:50:00Z,AB,1,1",
            "2023-11-05T06:10:00Z,AB,2,1",
            "2023-11-05T12:00:00Z,AB,3,1");
  }

  @Test
  void shortTimestampsAndTypedNumbersOfQAreReadAndInfinityIsRefused() {
    publish("Fills", "AB,2023.03.30D,1f,2j\nAB,2023.03.30D09,-2.5f,3\n");
    remote("publish Fills", file("a.csv", ROW.replace(",21,", ",0w,")))
        .refused("price \"0w\" is q's infinity");

    assertThat(ticks("Fills"))
        .containsExactly("2023-03-30T00:00:00Z,AB,1,2", "2023-03-30T09:00:00Z,AB,-2.5,3");
  }
}
