package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import wick.server.Options;
import wick.server.auth.Grant;
import wick.server.auth.Permission;
import wick.store.Disk;

class PipelineTest extends WithPipelines {
  private static final String HISTORICAL = "hdb: {}";
  private static final String YESTERDAY = "AB,2024.05.13D16:00:00.000000000,20.5,5\n";
  private static final String TODAY = "AB,2024.05.14D09:30:00.000000001,21,7\n";

  private String getTicks(String keys) throws Exception {
    return post(
            "/api/getTicks?format=csv",
            TOKEN,
            ("{" + keys.replace('\'', '"') + "}").getBytes(UTF_8))
        .body();
  }

  private static String between(String text, String start, String end) {
    int from = text.indexOf(start);
    return text.substring(from, text.indexOf(end, from));
  }

  @Test
  void refinerysOwnExampleRunsAsItIs() throws Exception {
    String page = Files.readString(Shared.file("seeds/003_99bfd87b1a0ea486.txt"));
    file(
        "config/pipelines/demo.yaml",
        between(page, "pipeline:\n", "Creating the table").replaceAll("port: \\d+", "port: 0"));
    file("config/tables/demo.yaml", between(page, "table:\n", "Publishing the data"));
    restart();

    publish("DemoTable", between(page, "2023.03.29D", "Creating the publishing"));
    assertThat(ticks("DemoTable")).isEmpty();
    remote("pipeline --rollover DemoPipeline --instance 0 --include-today").result();

    assertThat(ticks("DemoTable")).hasSize(3).first().isEqualTo("2023-03-29T00:00:05Z,AAPL,20,5");
    assertThat(
            getTicks(
                "'dataSource':'demo', 'dataType':'DemoTable', 'idList':'',"
                    + " 'startDate':'2023.03.29', 'endDate':'2024.05.14'"))
        .startsWith("sym,time,price,volume\n")
        .contains("JPM,2023-03-29T00:00:07Z,25,2")
        .hasLineCount(4);
  }

  @Test
  void aForcedRolloverLeavesTodaysRowsHeldUnlessAsked() throws Exception {
    serve(HISTORICAL);
    publish("Fills", YESTERDAY + TODAY);
    assertThat(ticks("Fills")).isEmpty();
    assertThat(remote("pipeline").rows()).containsExactly("East,Fills,2,2024-05-15T00:00:00Z");

    assertThat(remote("pipeline --rollover East").err()).contains("1 held row");
    assertThat(ticks("Fills")).containsExactly("2024-05-13T16:00:00Z,AB,20.5,5");

    remote("pipeline --rollover East --include-today").result();
    assertThat(
            getTicks(
                "'dataType':'Fills', 'idList':'AB', 'startDate':'2024-05-14', 'endDate':'2024-05-14'"))
        .contains("AB,2024-05-14T09:30:00.000000001Z,21,7")
        .hasLineCount(2);
  }

  @Test
  void aScheduledRolloverShowsTheDayThatItCloses() throws Exception {
    serve("tp: {rollover-time: '00:00:00.001'}");
    publish("Fills", TODAY + TODAY.replace("14D", "15D"));

    now = Instant.parse("2024-05-15T00:00:01Z");

    await(() -> !ticks("Fills").isEmpty());
    assertThat(ticks("Fills")).singleElement().asString().startsWith("2024-05-14");
  }

  @Test
  void aStartDoesTheRolloverThatWasMissedAndNoOther() {
    serve(HISTORICAL);
    publish("Fills", YESTERDAY);
    restart();
    assertThat(ticks("Fills")).isEmpty();

    stop();
    now = now.plus(Duration.ofDays(3));
    restart();
    assertThat(ticks("Fills")).hasSize(1);

    publish("Fills", TODAY);
    restart();
    assertThat(ticks("Fills")).hasSize(1);
  }

  @Test
  void aRolloverThatFailsIsTriedAgain() throws Exception {
    AtomicBoolean full = new AtomicBoolean();
    AtomicBoolean failed = new AtomicBoolean();
    disk =
        new Disk() {
          @Override
          public OutputStream create(Path file) throws IOException {
            if (full.get()) {
              failed.compareAndSet(
                  false, Thread.currentThread().getName().equals("wick-rollovers"));
              throw new IOException("No space left on device");
            }
            return super.create(file);
          }

          @Override
          public void createFolder(Path folder) throws IOException {
            if (full.get()) {
              create(folder).close();
            }
            super.createFolder(folder);
          }
        };
    serve(HISTORICAL);
    publish("Fills", TODAY);

    full.set(true);
    now = Instant.parse("2024-05-15T00:00:01Z");
    await(failed::get);
    full.set(false);
    now = now.plusSeconds(60);

    await(() -> ticks("Fills").size() == 1);
  }

  @Test
  void takingAnRdbInOrOutLosesNothing() {
    serve(HISTORICAL);
    publish("Fills", YESTERDAY);

    serve("rdb: {}");
    publish("Fills", TODAY);
    assertThat(ticks("Fills")).hasSize(2);

    serve(HISTORICAL);
    publish("Fills", TODAY + TODAY.replace("AB", "CD"));
    assertThat(ticks("Fills")).hasSize(2);

    restart(Options.LOCAL);
    publish("Fills", "at,ticker\n2024-05-14,EF\n");
    assertThat(ticks("Fills")).hasSize(4);
  }

  @Test
  void aTableThatWasDroppedComesBackAsItIsDeclared() {
    serve(HISTORICAL);
    Run.wick("table drop Fills --store", store()).result();
    remote("pipeline --rollover East").result();

    publish("Fills", TODAY);

    assertThat(remote("pipeline").column("held_rows")).containsExactly("1");
  }

  @Test
  void aSecondPipelineLeavesTheFirstItsRows() throws Exception {
    serve("rdb: {}");
    publish("Fills", TODAY);

    pipeline("Asia", "rdb: {}");
    restart();
    publish("Asia/Fills", TODAY.replace("AB", "CD"));

    assertThat(remote("pipeline").column("table")).containsExactly("Asia/Fills", "Fills");
    String query =
        "'dataType':'Fills', 'idList':'', 'startDate':'2024-05-14', 'endDate':'2024-05-14'";
    assertThat(getTicks(query + ", 'region':'East'")).contains("AB,").doesNotContain("CD,");

    Files.delete(dir.resolve("config/pipelines/East.yaml"));
    restart();
    assertThat(getTicks(query)).contains("CD,");
    assertThat(ticks("Fills")).hasSize(1);
  }

  @Test
  void rowsWithNoTimeAreFiledUnderTheirDateOfArrival() throws Exception {
    pipeline("East", "rdb: {}", "allow-non-timeseries-data: true");
    file("config/tables/fills.yaml", TABLE.replaceAll(".*(time-col|timestamp).*\n", ""));
    restart();

    publish("Fills", "AB,1.5,100\n");
    publish("Fills", "AB,1.5,100\n");
    now = now.plus(Duration.ofDays(1));
    publish("Fills", "AB,1.5,100\n");

    assertThat(ticks("Fills"))
        .containsExactly("2024-05-14T00:00:00Z,AB,1.5,100", "2024-05-15T00:00:00Z,AB,1.5,100");
    assertThat(
            getTicks(
                "'dataType':'Fills', 'idList':'', 'startDate':'2024-05-15', 'endDate':'2024-05-15'"))
        .hasLineCount(2);
  }

  @Test
  void onlyAWriterMayPublishOrRollOverAndStrangersSeeNoPipeline() {
    serve(HISTORICAL);
    String reader = tokenToRead("default");
    String stranger = tokenToRead("other");

    remote("publish Fills", file("a.csv", TODAY), "--token", reader).refused("may not write");
    remote("pipeline --rollover East --token", reader).refused("may not write");
    remote("pipeline --rollover East --token", stranger).refused("there is no pipeline");
    assertThat(remote("pipeline --token", stranger).rows()).isEmpty();
    remote("pipeline --rollover East --instance 1").failed(Main.BAD_USAGE, "instance 0");
  }

  private String tokenToRead(String bucket) {
    Permission read = Permission.read(server.accounts().buckets().named(bucket));
    return server
        .accounts()
        .tokens()
        .create(new Grant("", null, List.of(read), null), null)
        .secret();
  }
}
