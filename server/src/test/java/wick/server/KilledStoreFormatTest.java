package wick.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Stores that a killed server of an earlier release left. They are never written again.
class KilledStoreFormatTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = 2)
  void itsJournalHeldRowsTokenAndTaskAreAllThere(int format) throws IOException {
    Path fixture = Path.of("../core/src/test/resources/stores/" + format);
    PathUtils.copyDirectory(fixture.resolve("store"), folder);
    String token = "format-" + format + "-token";

    try (TestServer server = TestServer.start(folder)) {
      assertThat(server.send("GET", "/api/ticks?table=live/ticks", token, null).body())
          .isEqualTo(Files.readString(fixture.resolve("ticks.csv")));
      assertThat(server.send("GET", "/api/ticks?table=held&columns=volume", token, null).body())
          .isEqualTo("volume\n7\n8\n");
      assertThat(server.send("GET", "/api/v2/tasks", token, null).body()).contains("counts");
      assertThat(server.wick().verify().values()).hasSize(2).allMatch(List::isEmpty);
    }
  }
}
