package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.influxdb.client.InfluxDBClient;
import com.influxdb.client.InfluxDBClientFactory;
import com.influxdb.client.domain.RunManually;
import com.influxdb.client.domain.Task;
import com.influxdb.client.domain.WritePrecision;
import com.influxdb.client.write.Point;
import com.influxdb.query.FluxRecord;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import wick.server.Options;

/// Ticks in and bars out, by InfluxDB's official Java client.
@Timeout(60)
class InfluxWorkflowTest extends WithStore {
  private static final Instant OPEN = Instant.parse("2024-03-04T14:30:00Z");
  private static final List<String> FIELDS = List.of("open", "high", "low", "close", "volume");

  private Served served;
  private InfluxDBClient client;
  private String organisation;

  @BeforeEach
  void writeTicks() {
    served = Served.start(store(), Options.LOCAL);
    client =
        InfluxDBClientFactory.create(
            served.server().url().toString(), Served.TOKEN.toCharArray(), "test", "marketdata");
    organisation = client.getOrganizationsApi().findOrganizations().getFirst().getId();
    client.getBucketsApi().createBucket("ohlc_1m_data", organisation);
    Random random = new Random(1);
    List<Point> ticks = new ArrayList<>();
    for (int tick = 0; tick < 600; tick++) {
      // Many share a second, and the third minute has none.
      int second = List.of(0, 1, 3, 4).get(random.nextInt(4)) * 60 + random.nextInt(60);
      ticks.add(
          Point.measurement("tradedata")
              .addTag("topic", "trades")
              .addTag("symbol", random.nextBoolean() ? "ACME" : "BOLT")
              .addField("Last", (10_000 + random.nextInt(300)) / 100.0)
              .addField("Size", 1L + random.nextInt(500))
              .time(OPEN.plusSeconds(second), WritePrecision.S));
    }
    client.getWriteApiBlocking().writePoints(ticks);
  }

  @AfterEach
  void stop() {
    client.close();
    served.close();
  }

  @Test
  void aTaskOfFivePipelinesMakesWicksOwnBars() throws Exception {
    String script = Files.readString(Path.of("../.ci/node/bars.flux"));
    Task task = client.getTasksApi().createTaskCron("bars", script, "*/1 * * * 1-5", organisation);
    for (int minute = 1; minute <= 5; minute++) {
      runAt(task, OPEN.plusSeconds(60L * minute));
    }

    assertThat(readBars()).hasSize(8).isEqualTo(wickBars("end"));
  }

  @Test
  void theManualsTaskIsRightEvenOffTheMinute() throws Exception {
    String manual = Files.readString(Path.of("../docs/influxdb.md"));
    String script = manual.split("```flux\n", 2)[1].split("```", 2)[0];
    Task task = client.getTasksApi().createTask(new Task().orgID(organisation).flux(script));
    for (int second : List.of(100, 330, 610)) {
      runAt(task, OPEN.plusSeconds(second));
    }

    assertThat(readBars()).hasSize(8).isEqualTo(wickBars("start"));
  }

  private void runAt(Task task, Instant time) throws InterruptedException {
    var run =
        client
            .getTasksApi()
            .runManually(
                task.getId(), new RunManually().scheduledFor(time.atOffset(ZoneOffset.UTC)));
    while (run.getFinishedAt() == null) {
      Thread.sleep(10);
      run = client.getTasksApi().getRun(task.getId(), run.getId());
    }
    assertThat(run.getStatus().getValue()).as("%s", run.getLog()).isEqualTo("success");
  }

  private List<String> readBars() {
    String query =
        """
        from(bucket: "ohlc_1m_data") |> range(start: 2024-03-04, stop: 2024-03-05)
          |> pivot(rowKey: ["_time"], columnKey: ["_field"], valueColumn: "_value")
        """;
    List<String> bars = new ArrayList<>();
    for (var table : client.getQueryApi().query(query)) {
      for (FluxRecord bar : table.getRecords()) {
        bars.add(
            line(
                bar.getTime(),
                bar.getValueByKey("symbol"),
                FIELDS.stream().map(bar::getValueByKey)));
      }
    }
    return bars;
  }

  private List<String> wickBars(String label) {
    String columns = "--columns time,sym," + String.join(",", FIELDS);
    return stored("bars --table marketdata/tradedata --every 1m --label", label, columns)
        .rows()
        .stream()
        .map(row -> row.split(",", -1))
        .map(cells -> line(Instant.parse(cells[0]), cells[1], Stream.of(cells).skip(2)))
        .toList();
  }

  private static String line(Instant time, Object symbol, Stream<?> numbers) {
    return time + " " + symbol + numbers.map(number -> Double.valueOf(number.toString())).toList();
  }
}
