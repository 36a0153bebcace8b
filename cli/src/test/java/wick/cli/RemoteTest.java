package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.cli.remote.Request;
import wick.fetch.Site;
import wick.server.Options;
import wick.server.auth.Grant;
import wick.server.auth.Permission;

/// `--url`, against a real server.
class RemoteTest {
  /// A day's work, with its mistakes. Each line starts with the exit status, and `@` is a folder.
  private static final String SCRIPT =
      """
      0 table list
      0 load t @/in
      0 load t @/in/**/*.csv @/in/README.md
      0 load t @/more.zip --set venue=X&Y --input-tz Europe/Paris
      1 load t @/in @/bad.csv
      1 load t @/missing.csv
      1 load t @/bad.csv --input-format binance-trades
      2 load t @/in --append --replace
      2 load t @/in --time-unit days
      2 load @/bad.csv @/in
      0 load t @/in/AAPL --replace -q
      0 load fx/eur+% @/in --key size --partition-by date --commit-each-file
      0 table list
      0 table list --format jsonl
      0 table show t
      0 table show fx/eur+% --as-of 1 --all
      1 table show t --as-of 99
      2 table show t --as-of soon
      0 ticks --table t
      0 ticks --table t --last --tz America/New_York --format json
      0 ticks --table t --sym AAPL,NONE --where size>=2 --where price<200 --columns time,price
      0 ticks --table t --sym AAPL,NONE -q --order time --limit 1
      0 ticks --table t --as-of 1 --explain
      1 ticks --table t --sym NONE
      2 ticks --table t --order size
      2 ticks --table t --input-tz UTC
      2 ticks --table t @/in
      0 bars --table t --every 1m --fill previous --label end --from 2024-05-14T09:30 --to 2024-05-14T09:35
      0 bars --table t --every 1d --session 09:30-16:00 --format table --explain
      2 bars --table t --every 1M
      1 bars --table t --every 1m --price nothing
      0 table create made time:time sym:symbol px:double,n:integer --price px --key n
      1 table create made
      2 table create other time:when
      0 table set made --no-key --append
      2 table set made
      0 table show made
      0 table delete t --sym AAPL --before 2024-05-14T05:31 --tz America/New_York
      2 table delete t
      0 table restore t
      2 table restore t last
      0 table compact t --all
      0 table drop t
      0 table history t
      0 table restore t
      0 table verify
      0 table verify t
      0 ticks --table t
      """;

  @TempDir Path dir;
  @AutoClose private Served served;

  @BeforeEach
  void start() throws IOException {
    served = Served.start(dir.resolve("served"), Options.LOCAL);
    String ticks = "time,price,size\n2024-05-14T09:30:00.5Z,101.25,1\n2024-05-14T09:32:00Z,102,2\n";
    Files.createDirectories(dir.resolve("in/AAPL"));
    Files.writeString(dir.resolve("in/AAPL/trades.csv"), ticks);
    Files.writeString(dir.resolve("in/Nestl\u00e9 \"N\";a+b%41.csv"), ticks);
    Files.writeString(dir.resolve("in/README.md"), "Not data.");
    Files.writeString(dir.resolve("in/empty.csv"), "");
    Files.writeString(dir.resolve("bad.csv"), ticks + "=soon,1,1\n");
    Files.write(
        dir.resolve("more.zip"),
        Packing.zip(
            Map.of("IBM.csv", ticks.replace("Z", "").getBytes(UTF_8), "LICENSE", new byte[1])));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void commandsGiveOnAServerWhatTheyGiveOnAStore(boolean onScreen) {
    Function<Object[], Run> wick = onScreen ? Run::onScreen : Run::wick;
    for (String line : SCRIPT.lines().toList()) {
      String command = line.substring(2).replace("@", dir.toString());

      Run here = wick.apply(new Object[] {command, local()});
      Run there = wick.apply(new Object[] {command, served.flags()});

      assertThat(here.status()).as("%s: %s", line, here.err()).isEqualTo(line.charAt(0) - '0');
      assertThat(comparable(there)).as(line).isEqualTo(comparable(here));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "jsonl", "parquet", "arrow", "arrows"})
  void filesHaveTheSameBytes(String ending) {
    Run.wick("load t", dir.resolve("in"), served.flags()).result();
    Path here = dir.resolve("here." + ending);
    Path there = dir.resolve("there." + ending);

    Run.wick("bars --table t --every 1m --store", dir.resolve("served"), "-o", here).result();
    Run.wick("bars --table t --every 1m", served.flags(), "-o", there).result();

    assertThat(there).hasSameBinaryContentAs(here);
  }

  @Test
  void skippedRowsAreKeptOnTheCallersMachine() {
    Path here = dir.resolve("here.csv");
    Path there = dir.resolve("there.csv");

    Run.wick("load t", dir.resolve("bad.csv"), "--rejects", here, local()).result();
    Run run = Run.wick("load t", dir.resolve("bad.csv"), "--rejects", there, served.flags());

    assertThat(run.err()).isEqualTo("Skipped 1 bad row, kept in " + there + ".\n");
    assertThat(there).hasSameBinaryContentAs(here).content().contains("=soon");
  }

  @Test
  void standardInputOfManyBuffersIsUploaded() {
    String ticks = "time,sym,price\n" + "2024-05-14T09:30:00Z,A,1\r\n".repeat(100_000);

    assertThat(Run.withInput(ticks.getBytes(UTF_8), "load t -", served.flags()).result())
        .startsWith("Added 100,000 rows.");
  }

  @Test
  @Timeout(60)
  void anUploadThatFindsTheServerBusyWaitsAndLosesNoInput() throws Exception {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    List<CompletableFuture<Integer>> loads = new ArrayList<>();
    for (int load = 0; load < 5; load++) {
      byte[] tick = ("time,sym,price\n2024-05-14T09:30:00Z,S" + load + ",1\n").getBytes(UTF_8);
      InputStream held =
          new ByteArrayInputStream(tick) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
              gate.join();
              return super.read(into, offset, length);
            }
          };
      Terminal terminal =
          new Terminal(held, OutputStream.nullOutputStream(), System.err, false, false, Map.of());
      List<String> words = Run.words("load t -", served.flags());
      loads.add(
          CompletableFuture.supplyAsync(
              () -> Main.run(words, terminal), Thread::startVirtualThread));
    }

    while (!metrics().contains("status=\"503\"")) {
      Thread.sleep(50);
    }
    gate.complete(null);

    assertThat(loads.stream().map(CompletableFuture::join)).containsOnly(0);
    assertThat(Run.wick("ticks --table t", served.flags()).rows()).hasSize(5);
  }

  @Test
  void aUrlIsFetchedHereAndNeverGetsTheToken() {
    try (Site site = new Site().put("/2024/MSFT.csv", "time,price\n2024-05-14T09:30:00Z,1\n")) {
      Run.wick("load t", site.url("/2024/MSFT.csv"), "--header X-Key:mine", served.flags())
          .result();

      assertThat(site.requests())
          .isNotEmpty()
          .allSatisfy(request -> {
            assertThat(request.header("X-Key")).isEqualTo("mine");
            assertThat(request.header("Authorization")).isNull();
          });
    }
    assertThat(Run.wick("ticks --table t", served.flags()).column("sym")).containsExactly("MSFT");
    assertThat(Run.wick("table history t", served.flags()).column("detail").getFirst())
        .matches("127.0.0.1-\\d+/2024/MSFT.csv");
  }

  @Test
  void theTokenMayComeFromTheEnvironmentButTheServerMayNot() {
    String url = served.server().url().toString();
    Map<String, String> environment = Map.of("WICK_TOKEN", Served.TOKEN, "WICK_URL", url);

    Run.withEnvironment(environment, "table create there --url", url).result();
    Run.withEnvironment(environment, "table create here", local()).result();

    assertThat(Run.wick("table list", served.flags()).column("table")).containsExactly("there");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table list", "table drop t", "load t @", "ticks --table t"})
  void aMissingOrWrongTokenIsExplained(String line) {
    String command = line.replace("@", dir.resolve("in").toString());

    Run.wick(command, "--url", served.server().url()).refused("needs a token", "WICK_TOKEN");
    Run.wick(command, "--token wrong --url", served.server().url()).refused("does not accept");
  }

  @Test
  void anUploadThatIsNotAllowedIsRefusedInTheServersWords() {
    Permission read = Permission.read(served.server().accounts().buckets().named("marketdata"));
    String token =
        served
            .server()
            .accounts()
            .tokens()
            .create(new Grant("", null, List.of(read), null), null)
            .secret();

    Run.wick(
            "load marketdata/t",
            dir.resolve("in"),
            "--url",
            served.server().url(),
            "--token",
            token)
        .refused("may not write to the bucket \"marketdata\"");
  }

  @Test
  void flagsThatLeaveThePlaceInDoubtAreRefused() {
    Run.wick("table list", local(), served.flags()).failed(Main.BAD_USAGE, "--url and --store");
    Run.wick("table drop t --token x", local()).failed(Main.BAD_USAGE, "give --url too");
    Run.wick("ticks", dir.resolve("in"), served.flags())
        .failed(Main.BAD_USAGE, "only from its tables");
  }

  @Test
  void aSelfSignedCertificateIsTrustedOnlyWhenGiven() throws Exception {
    Path pem = dir.resolve("server.pem");
    Options options = new Options(Options.LOCAL.address(), selfSigned(pem), null);

    try (Served secure = Served.start(dir.resolve("secure"), options)) {
      Run.wick("table list", secure.flags()).refused("is not trusted", "--tls-ca");
      Run.wick("table list", secure.flags(), "--tls-ca", dir.resolve("bad.csv"))
          .refused("no certificate");
      assertThat(Run.wick("load t", dir.resolve("in"), secure.flags(), "--tls-ca", pem).result())
          .startsWith("Added 4 rows.");
    }
  }

  private SSLContext selfSigned(Path pem) throws Exception {
    Path file = dir.resolve("keys.p12");
    char[] password = "password".toCharArray();
    List<String> keytool =
        Run.words(
            Path.of(System.getProperty("java.home"), "bin", "keytool"),
            "-genkeypair -keyalg EC -alias a -dname CN=localhost -ext san=dns:localhost,ip:127.0.0.1",
            "-storepass password -keystore",
            file);
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    String certificate =
        Base64.getMimeEncoder().encodeToString(store.getCertificate("a").getEncoded());
    Files.writeString(
        pem, "-----BEGIN CERTIFICATE-----\n" + certificate + "\n-----END CERTIFICATE-----\n");
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  private String metrics() throws IOException {
    try (InputStream text = served.client().send(Request.get("/metrics"))) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }

  private String local() {
    return "--store " + dir.resolve("local");
  }

  /// Less the table's folder, which a server keeps to itself, and the times of versions.
  private static Run comparable(Run run) {
    String out =
        run.out()
            .replaceAll("Folder .*\n", "")
            .replaceAll("(?m)^( *\\d+[, ]+)20\\d\\d-\\S+?Z *", "$1");
    return new Run(run.status(), out, run.err());
  }
}
