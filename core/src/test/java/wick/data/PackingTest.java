package wick.data;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.testing.Seeds.pick;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import wick.testing.Seeds;

class PackingTest {
  @Test
  void valuesOfAnySpreadComeBackAndLeaveWhatFollowsThemAlone() {
    Seeds.each(
        500,
        random -> {
          long base = pick(random, 0L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong());
          int shift = random.nextInt(Long.SIZE + 1);
          long[] values = new long[random.nextInt(2, 40)];
          Arrays.setAll(values, _ -> base + (shift == Long.SIZE ? 0 : random.nextLong() >>> shift));
          int split = random.nextInt(1, values.length);
          int rest = values.length - split;
          ByteBuffer buffer =
              ByteBuffer.allocate((int) (Packing.mostBytes(split) + Packing.mostBytes(rest)));

          Packing.pack(values, 0, split, buffer);
          Packing.pack(values, split, values.length, buffer);
          long[] back = new long[values.length];
          Packing.unpack(buffer.flip(), back, 0, split);
          Packing.unpack(buffer, back, split, rest);

          assertThat(back).isEqualTo(values);
          assertThat(buffer.remaining()).isZero();
        });
  }
}
