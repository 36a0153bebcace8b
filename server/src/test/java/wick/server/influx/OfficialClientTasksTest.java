package wick.server.influx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.influxdb.client.InfluxDBClient;
import com.influxdb.client.InfluxDBClientFactory;
import com.influxdb.client.TasksApi;
import com.influxdb.client.domain.LogEvent;
import com.influxdb.client.domain.Run;
import com.influxdb.client.domain.RunManually;
import com.influxdb.client.domain.Task;
import com.influxdb.client.domain.TaskStatusType;
import com.influxdb.client.domain.WritePrecision;
import com.influxdb.exceptions.NotFoundException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.server.Options;
import wick.server.TestClock;
import wick.server.TestServer;
import wick.server.Waiting;

/// The usual task for minute bars, by InfluxDB's own Java client.
@Timeout(90)
class OfficialClientTasksTest {
  /// On a Friday, so the weekdays' last run is four minutes later.
  private static final Instant START = Instant.parse("2024-03-08T23:55:00Z");

  private static final String SCRIPT =
      """
      trades = from(bucket: "marketdata")
          |> range(start: -3m)
          |> filter(fn: (r) => r._measurement == "tradedata")

      bar = (field, name, fold) => trades
          |> filter(fn: (r) => r._field == field)
          |> aggregateWindow(every: 1m, fn: fold)
          |> map(fn: (r) => ({
              _time: r._time, _measurement: r._measurement, _field: name, _value: r._value,
              topic: r.topic, symbol: r.symbol,
          }))
          |> limit(n: 3)
          |> to(bucket: "ohlc_1m_data", org: "test")

      bar(field: "Size", name: "volume", fold: sum)
      bar(field: "Last", name: "open", fold: first)
      bar(field: "Last", name: "high", fold: max)
      bar(field: "Last", name: "low", fold: min)
      bar(field: "Last", name: "close", fold: last)
      """;

  private final TestClock clock = new TestClock();
  @TempDir Path store;
  private TestServer server;
  private InfluxDBClient client;
  private TasksApi tasks;
  private String org;

  @BeforeEach
  void start() {
    server = TestServer.start(store, Options.LOCAL, clock);
    client =
        InfluxDBClientFactory.create(
            server.url(), TestServer.OPERATOR.toCharArray(), TestServer.ORG, TestServer.BUCKET);
    tasks = client.getTasksApi();
    org = server.accounts().organisation().id();
    server.bucket("ohlc_1m_data");
  }

  @AfterEach
  void stop() {
    client.close();
    server.close();
  }

  @Test
  void barsHaveNoHolesAfterTheServerWasDown() {
    clock.set(START);
    Task task = tasks.createTaskCron("bars", SCRIPT, "*/1 * * * 1-5", org);
    int[] prices = {5, 9, 1, 4};
    List<String> lines = new ArrayList<>();
    for (int tick = 0; tick < 16; tick++) {
      lines.add(
          "tradedata,topic=t,symbol=A Last=%d,Size=10 %d"
              .formatted(10 * (tick / 4) + prices[tick % 4], START.getEpochSecond() + 15L * tick));
    }
    client.getWriteApiBlocking().writeRecords(WritePrecision.S, lines);
    stop();
    clock.advance(Duration.ofDays(1));
    start();

    Waiting.until(() -> tasks.findTaskByID(task.getId()).getLatestCompleted().isEqual(minute(4)));
    List<Run> runs = tasks.getRuns(task);
    assertThat(tasks.getLogs(task))
        .map(LogEvent::getMessage)
        .hasSize(12)
        .endsWith("Completed(success)");
    assertThat(runs).map(Run::getStatus).containsOnly(Run.StatusEnum.SUCCESS);
    assertThat(runs)
        .map(Run::getScheduledFor)
        .containsExactly(minute(4), minute(3), minute(2), minute(1));
    assertThat(tasks.getRuns(task, minute(1), minute(4), 1))
        .map(Run::getId)
        .containsExactly(runs.get(1).getId());
    assertThat(tasks.getRunLogs(runs.getFirst()).getFirst().getMessage())
        .isEqualTo("Started the run for 2024-03-08T23:59:00Z");
    String bars =
        "/api/ticks?table=ohlc_1m_data/tradedata&format=csv&columns=time,open,high,low,close,volume";
    assertThat(server.get(bars).body().lines().skip(1))
        .containsExactly(
            "2024-03-08T23:56:00Z,5,9,1,4,40",
            "2024-03-08T23:57:00Z,15,19,11,14,40",
            "2024-03-08T23:58:00Z,25,29,21,24,40",
            "2024-03-08T23:59:00Z,35,39,31,34,40");
  }

  @Test
  void aTaskIsChangedRunRetriedAndDeleted() {
    Task task = tasks.createTaskCron("bars", SCRIPT, "0 0 0 1 1 * 2020", org);

    Task changed =
        tasks.updateTask(
            task.name("minutes")
                .cron(null)
                .every("5m")
                .offset("5s")
                .status(TaskStatusType.INACTIVE));
    assertThat(changed.getFlux()).contains(SCRIPT, "{name: \"minutes\", every: 5m, offset: 5s}");
    assertThat(changed.getCron()).isNull();
    assertThat(tasks.findTasksByOrganizationID(org)).containsExactly(changed);

    Run run =
        awaitSuccess(tasks.runManually(task.getId(), new RunManually().scheduledFor(minute(1))));
    assertThat(run.getRequestedAt()).isNotNull();
    assertThat(awaitSuccess(tasks.retryRun(run)).getScheduledFor()).isEqualTo(minute(1));
    assertThatThrownBy(() -> tasks.cancelRun(run)).isInstanceOf(NotFoundException.class);

    tasks.deleteTask(task);
    assertThatThrownBy(() -> tasks.getRun(run)).isInstanceOf(NotFoundException.class);
  }

  @Test
  void aTaskRunsEachSecondByTheRealClock() {
    Task task =
        tasks.createTaskEvery(
            "seconds", "from(bucket: \"marketdata\") |> range(start: -task.every)", "1s", org);

    Waiting.until(() -> tasks.getRuns(task).size() >= 2);

    List<Run> runs = tasks.getRuns(task).reversed();
    assertThat(runs.get(0).getStatus()).isEqualTo(Run.StatusEnum.SUCCESS);
    assertThat(runs.get(0).getStartedAt()).isAfterOrEqualTo(runs.get(0).getScheduledFor());
    assertThat(runs.get(1).getScheduledFor())
        .isEqualTo(runs.get(0).getScheduledFor().plusSeconds(1));
  }

  private Run awaitSuccess(Run run) {
    Waiting.until(() -> tasks.getRun(run).getFinishedAt() != null);
    assertThat(tasks.getRun(run).getStatus())
        .as("%s", tasks.getRunLogs(run))
        .isEqualTo(Run.StatusEnum.SUCCESS);
    return tasks.getRun(run);
  }

  private static OffsetDateTime minute(int minutes) {
    return START.atOffset(ZoneOffset.UTC).plusMinutes(minutes);
  }
}
