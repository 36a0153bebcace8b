package wick.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.data.Times;
import wick.data.WickException;
import wick.live.Care;
import wick.store.TableName;

class PipelinesTest {
  private static final String PIPELINE =
      """
      pipeline:
        name: East
        type: realtime
        taxonomy:
          region: east
          data-source: tape
        processes:
          tp:
            pub-mode: timer-with-row-batch
            pub-freq-ms: 250
            pub-row-limit: 40
            rollover-time: "17:00:00.000"
          rdb:
            timeout: 5
          hdb:
            timeout: 20
          ipdb:
            write-freq: 2000
            write-row-limit: 500
      """;
  private static final String TABLE =
      """
      table:
        name: Fills
        id-col: ticker
        time-col: at
        taxonomy:
          - data-source: tape
        columns:
          - {name: ticker, data-type: symbol}
          - {name: at, data-type: timestamp}
          - {name: lots, data-type: int}
      """;
  private static final TableName FILLS = TableName.parse("Fills");

  @TempDir Path dir;
  private final List<String> notes = new ArrayList<>();

  private void write(String file, String text) throws IOException {
    Files.createDirectories(dir.resolve(file).getParent());
    Files.writeString(dir.resolve(file), text);
  }

  private Pipelines read(String pipeline, String table) throws IOException {
    write("pipelines/east.yaml", pipeline);
    write("tables/fills.yml", table);
    return Pipelines.read(dir, notes::add);
  }

  @Test
  void eachSettingHasItsEffect() throws IOException {
    write("system/system.yaml", "system:\n  timezone: America/New_York\n");
    Pipelines pipelines = read(PIPELINE, TABLE);
    Pipeline east = pipelines.all().getFirst();

    assertThat(east.pace()).isEqualTo(new Pace(Duration.ofMillis(250), 40));
    assertThat(east.timeout()).hasSeconds(20);
    assertThat(east.holds()).isFalse();
    assertThat(east.schedule().next(Instant.parse("2024-03-09T22:00:00Z")))
        .isEqualTo("2024-03-10T21:00:00Z");
    assertThat(pipelines.care(FILLS)).isEqualTo(new Care(Duration.ofSeconds(2), 500, null));
    assertThat(read(PIPELINE, TABLE + "  intra-persist-type: none\n").care(FILLS).flushEvery())
        .isGreaterThan(Duration.ofDays(1));
    assertThat(notes).isEmpty();
  }

  @Test
  void settingsWithNoEffectAreNamedInOneLine() throws IOException {
    read(
        PIPELINE.replace("timer-with-row-batch", "timer\n      log-to-journal: false")
            + "  enable-monitoring: true\n",
        TABLE);

    assertThat(notes)
        .singleElement()
        .asString()
        .contains(
            "east.yaml: not needed:", "log-to-journal", "enable-monitoring", "tp.pub-row-limit")
        .doesNotContain("pub-freq-ms");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          write-freq         | write-frq         | east.yaml:18 | the nearest is write-freq
          rdb:               | rbd:              | east.yaml:13 | no setting "rbd"
          rdb:               | hdb:              | east.yaml:15 | given twice
          17:00:00.000       | teatime           | east.yaml:12 | not a time of day
          timeout: 5         | timeout: -5       | east.yaml:14 | whole number
          type: realtime     | type: [realtime   | east.yaml:4  | not valid YAML
          data-type: int     | data-type: minute | fills.yml:10 | not a type that Wick holds
          data-type: int     | data-type: double | fills.yml:10 | float
          time-col: at       | time-col: lots    | fills.yml:4  | not a timestamp
          id-col: ticker     | id-col: tickr     | fills.yml:3  | the nearest is ticker
          time-col: at       | '#'               | fills.yml:2  | allow-non-timeseries-data
          - data-source: tape | - region: west   | fills.yml:2  | no pipeline has
          """)
  void aMistakeIsNamedWithItsFileAndLine(String right, String wrong, String place, String words) {
    assertThatThrownBy(() -> read(PIPELINE.replace(right, wrong), TABLE.replace(right, wrong)))
        .isInstanceOf(WickException.class)
        .hasMessageContainingAll(place + ": ", words);
  }

  @Test
  void aPipelineNeedsATable() throws IOException {
    write("pipelines/idle.yaml", PIPELINE.replace("East", "Idle").replace("tape", "none"));
    assertThatThrownBy(() -> read(PIPELINE, TABLE))
        .hasMessageContaining("idle.yaml:2: the pipeline has no table");
  }

  @Test
  void aQueryIsRoutedByAsMuchOfTheTaxonomyAsItNeeds() throws IOException {
    write("pipelines/west.yaml", PIPELINE.replace("East", "West").replace("east", "west"));
    Pipelines both = read(PIPELINE, TABLE);
    Map<String, String> tape = Map.of("dataSource", "tape");

    assertThat(both.route("Fills", Map.of("region", "west"), _ -> true).name())
        .hasToString("West/Fills");
    assertThatThrownBy(() -> both.route("Fills", tape, _ -> true)).hasMessageContaining("several");
    assertThat(both.route("Fills", tape, table -> table.bucket().equals("East")).name())
        .hasToString("East/Fills");
    assertThat(
            read(PIPELINE + "  expose-to-gw: false\n", TABLE)
                .route("Fills", tape, _ -> true)
                .name())
        .hasToString("West/Fills");
  }

  @ParameterizedTest
  @CsvSource({"2024-05-14T00:00:00.001Z, 2024-05-14", "2024-05-14T17:00:00Z, 2024-05-15"})
  void aRolloverShowsTheDayThatItCloses(Instant rollover, LocalDate firstHeld) {
    assertThat(Schedule.closedBy(rollover)).isEqualTo(Times.of(firstHeld));
  }
}
