package wick;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Resources;
import wick.store.Disk;
import wick.store.Store;

/// Stores that earlier releases wrote. They are never written again: a new format adds a folder.
class FormatTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = 1)
  void aStoreOfEachFormatOpensWholeAndTakesChanges(int format) throws IOException {
    Path fixture = Path.of("src/test/resources/stores/" + format);
    PathUtils.copyDirectory(fixture.resolve("store"), folder);
    // A clock that stands before the store was made, so that nothing in it has expired.
    Store store = new Store(folder, new Disk(), Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

    try (Wick wick = Wick.open(store, Resources.ofThreads(2))) {
      Table trades = wick.table("trades");
      assertThat(wick.verify().values()).hasSize(3).allMatch(List::isEmpty);
      assertThat(fixture.resolve("trades.csv")).hasContent(TestStore.csv(trades.ticks()));
      assertThat(fixture.resolve("minutes-15m.csv"))
          .hasContent(TestStore.csv(wick.table("md/minutes").bars("15m")));
      assertThat(fixture.resolve("names.csv"))
          .hasContent(TestStore.csv(wick.table("names").ticks()));
      assertThat(fixture.resolve("trades-1m.csv")).hasContent(TestStore.csv(trades.bars("1m")));
      try (Result bars = trades.bars("1d").run()) {
        assertThat(bars.toList()).hasSize(4);
        assertThat(bars.explain()).contains("summaries");
      }

      trades.restore();
      Path whole = fixture.resolve("trades-before-delete.csv");
      assertThat(whole).hasContent(TestStore.csv(trades.ticks()));
      assertThat(trades.load(whole.toString()).repeated()).isEqualTo(200);
    }
  }
}
