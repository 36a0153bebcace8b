package wick.server.kdb.wire;

import com.kx.c;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/// Values of every type that KX's Java client can send.
final class RandomValues {
  private static final String LETTERS = "bgxhijefcspmdznuvt";

  private final Random random;

  RandomValues(long seed) {
    random = new Random(seed);
  }

  Object value(int depth) {
    char letter = letter();
    int count = random.nextInt(6);
    return switch (random.nextInt(depth == 0 ? 2 : 6)) {
      case 0 -> atom(letter);
      case 1 -> vector(letter, random.nextInt(40));
      case 2 -> Stream.generate(() -> value(depth - 1)).limit(count).toArray();
      case 3 -> new c.Dict(vector('s', count), vector(letter, count));
      case 4 -> table(count);
      default -> new c.Dict(table(count), table(count));
    };
  }

  /// Long and repetitive enough for the client to compress.
  Object compressible() {
    Object[] few = Stream.generate(() -> value(2)).limit(1 + random.nextInt(4)).toArray();
    return Stream.generate(() -> few[random.nextInt(few.length)]).limit(1_100).toArray();
  }

  private char letter() {
    return LETTERS.charAt(random.nextInt(LETTERS.length()));
  }

  private c.Flip table(int rows) {
    return new c.Flip(
        new String[] {"a", "b"}, new Object[] {vector(letter(), rows), vector(letter(), rows)});
  }

  private Object vector(char letter, int count) {
    Class<?> boxed = atom(letter).getClass();
    Object array = Array.newInstance(MethodType.methodType(boxed).unwrap().returnType(), count);
    Object item = atom(letter);
    for (int index = 0; index < count; index++) {
      item = random.nextBoolean() ? item : atom(letter);
      Array.set(array, index, item);
    }
    return array;
  }

  private Object atom(char letter) {
    if (random.nextInt(6) == 0) {
      return c.NULL(letter);
    }
    boolean infinite = random.nextInt(6) == 0;
    int sign = random.nextBoolean() ? 1 : -1;
    return switch (letter) {
      case 'b' -> random.nextBoolean();
      case 'g' -> new UUID(random.nextLong(), random.nextLong());
      case 'x' -> (byte) random.nextInt();
      case 'h' -> (short) (infinite ? sign * Short.MAX_VALUE : random.nextInt());
      case 'i' -> infinite ? sign * Integer.MAX_VALUE : random.nextInt();
      case 'j' -> infinite ? sign * Long.MAX_VALUE : random.nextLong();
      case 'e' -> infinite ? sign * Float.POSITIVE_INFINITY : random.nextFloat();
      case 'f' -> infinite ? sign * Double.POSITIVE_INFINITY : random.nextDouble();
      case 'c' -> (char) random.nextInt(32, 127);
      case 's' -> "x".repeat(random.nextInt(18)) + random.nextInt(20);
      case 'p' -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
      case 'm' -> new c.Month(random.nextInt(600));
      case 'd' -> LocalDate.ofEpochDay(random.nextInt(40_000));
      case 'z' -> LocalDateTime.of(2000 + random.nextInt(50), 1, 1, 6 * random.nextInt(4), 0);
      case 'n' -> new c.Timespan(random.nextLong());
      case 'u' -> new c.Minute(random.nextInt(1_440));
      case 'v' -> new c.Second(random.nextInt(86_400));
      default -> LocalTime.ofNanoOfDay(random.nextInt(86_400_000) * 1_000_000L);
    };
  }
}
