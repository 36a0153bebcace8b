package wick.server.kdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import wick.data.DiskException;
import wick.data.WickException;

class SharedWriteTest {
  @Test
  void rowsThatAFailedDiskMayHaveKeptAreNotWrittenAgain() {
    List<String> written = new ArrayList<>();
    List<String> rejected = new ArrayList<>();
    new SharedWrite<String>(
            messages -> {
              written.addAll(messages);
              throw new DiskException(new WickException("the sync failed", "check the disk"));
            },
            (message, _) -> rejected.add(message))
        .storeOrReject(List.of("a", "b", "c"));

    assertThat(written).containsExactly("a", "b", "c");
    assertThat(rejected).containsExactly("a", "b", "c");
  }
}
