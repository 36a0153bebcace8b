package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.server.Options;

@Timeout(60)
class TaskTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aServerDoesWhatIsAskedOnItsStoreOrByItsUrl(boolean remote) throws Exception {
    Path store = dir.resolve("store");
    try (Served served = Served.start(store, Options.LOCAL)) {
      String token = wick("token --tasks --write marketdata --store", store).result().strip();
      String at =
          remote ? "--url " + served.server().url() + " --token " + token : "--store " + store;

      assertThat(wick("task create", script(), "--name beat --every 100y --offset 5s", at).result())
          .startsWith("Made the task beat")
          .contains("2101-01-01T00:00:00Z");
      assertThat(wick("task run beat --at 2024-05-14T09:31", at).result())
          .contains("2024-05-14T09:31:00Z");
      while (wick("task runs beat", at).column("finished").contains("")) {
        Thread.sleep(20);
      }
      assertThat(wick("task logs beat", at).column("message"))
          .endsWith("Wrote 1 row", "Completed(success)");
      assertThat(wick("ticks --table marketdata/beats --store", store).column("time"))
          .containsExactly("2024-05-14T09:31:00Z");

      wick("task pause beat", at).result();
      assertThat(wick("task list", at).rows())
          .singleElement()
          .asString()
          .endsWith(",beat,inactive,100y,,5s,,success");
      wick("task resume beat", at).result();
      assertThat(wick("task show beat", at).result())
          .contains(
              "status       active", "option task = {name: \"beat\", every: 100y, offset: 5s}");

      wick("task create", script(), "--name beat --cron @daily", at).result();
      wick("task delete beat", at).refused("2 tasks are named");
      wick("task delete", wick("task list", at).column("id").getFirst(), at).result();
      assertThat(wick("task list", at).column("cron")).containsExactly("@daily");
      wick("task show other", at).refused("there is no task");
      wick("task create", script(), "--name beat", at)
          .failed(Main.BAD_USAGE, "exactly one of every and cron");
    }
  }

  @Test
  void helpTellsWhatEveryMeansForATask() {
    assertThat(wick("task create --help").result())
        .contains("run at each multiple")
        .doesNotContain("Bars");
  }

  private Path script() throws IOException {
    return Files.writeString(
        dir.resolve("beat.flux"),
        """
        import "array"
        array.from(rows: [{_time: now(), _measurement: "beats", _field: "n", _value: 1}])
            |> to(bucket: "marketdata")
        """);
  }
}
