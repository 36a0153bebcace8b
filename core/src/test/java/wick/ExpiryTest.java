package wick;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wick.change.Settings;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Zone;

/// What is kept of removed rows, and for how long.
class ExpiryTest {
  private static final String MAY = "2024-05-14T12:00:00Z,A,1\n";
  private static final String JUNE = "2024-06-14T12:00:00Z,A,2\n";
  private static final String HEADER = "time,sym,price\n";

  private TestStore store;

  @BeforeEach
  void loadAndDeleteMay() throws IOException {
    store = new TestStore(Resources.ofThreads(1));
    store.table().load(store.file(HEADER + MAY + JUNE));
    store.table().delete(store.table().ticks().to("2024-05").selection(), Zone.UTC);
  }

  @AfterEach
  void close() throws IOException {
    store.close();
  }

  private void changeAnotherTableAfter(Duration wait) {
    store.now = store.now.plus(wait);
    store.wick().table("other").create(Schema.of(), Settings.NONE);
  }

  @Test
  void aDeleteCanBeUndoneForSevenDays() {
    changeAnotherTableAfter(Duration.ofDays(7));

    store.table().restore();

    assertThat(store.ticks()).isEqualTo(HEADER + MAY + JUNE);
  }

  @Test
  void afterThatItsFilesGoAndNothingElse() throws IOException {
    changeAnotherTableAfter(Duration.ofDays(7).plusSeconds(1));

    assertThat(store.filesIn("data")).hasSize(1);
    assertThat(store.ticks()).isEqualTo(HEADER + JUNE);
    assertThatThrownBy(store.table()::restore).hasMessageContaining("over 7 days ago");
    assertThatThrownBy(store.table().ticks().asOf(1)::run).hasMessageContaining("use version 2");
  }

  @Test
  void aRestoredFileOutlivesTheDeleteThatRemovedIt() {
    store.table().restore();

    changeAnotherTableAfter(Duration.ofDays(30));

    assertThat(store.ticks()).isEqualTo(HEADER + MAY + JUNE);
    assertThat(store.table().verify()).isEmpty();
  }
}
