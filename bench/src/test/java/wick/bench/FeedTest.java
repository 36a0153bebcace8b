package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FeedTest {
  private static final Feed FEED = new Feed(new Feed.Shape(10, false), 10_000, 20);

  @Test
  void timesRiseWithTiesButNoTieSpansTwoRequests() {
    List<List<Long>> times = FEED.requests("t", 1).bodies().stream().map(FeedTest::times).toList();

    List<Long> all = times.stream().flatMap(List::stream).toList();
    assertThat(all).hasSize(10_000).isSorted();
    assertThat(Set.copyOf(all)).hasSizeBetween(8_500, 9_500);
    assertThat(times.stream().flatMap(body -> body.stream().distinct())).doesNotHaveDuplicates();
  }

  @Test
  void theSmallestScaleStillHasAWholeRequest() {
    assertThat(FEED.requests("t", 1e-9).rows()).isEqualTo(20);
  }

  private static List<Long> times(byte[] body) {
    return new String(body, UTF_8)
        .lines()
        .map(line -> Long.valueOf(line.split(" ", 3)[2]))
        .toList();
  }
}
