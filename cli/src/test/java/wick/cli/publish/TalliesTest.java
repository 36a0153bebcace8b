package wick.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TalliesTest {
  @Test
  void countsStayRightAsTheTableGrowsIntoAFile() {
    SplittableRandom random = new SplittableRandom(7);
    long[] pool = LongStream.concat(LongStream.of(0, -1, -2), random.longs(50_000)).toArray();
    Map<Long, Long> model = new HashMap<>();
    try (Tallies tallies = new Tallies(100_000)) {
      for (int round = 0; round < 100; round++) {
        long[] keys = random.ints(2_000, 0, pool.length).mapToLong(at -> pool[at]).toArray();
        long[] expected = LongStream.of(keys).map(key -> model.merge(key, 1L, Long::sum)).toArray();
        tallies.count(keys, keys.length);
        assertThat(keys).isEqualTo(expected);
      }
    }
  }
}
