package wick.server.influx.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import wick.data.Times;

/// Requests that draw on few names, so that most lines take the quick path.
final class RandomLines {
  private static final String[] MEASUREMENTS = {
    "m", "trades", "exactly8", "my\\ trades", "a\\,b", "x=y", "a\\=b", "q\"", "株", "a\\b"
  };
  private static final String[] KEYS = {
    "a",
    "b",
    "price",
    "seven77",
    "eight888",
    "fifteen_letters",
    "sixteen__letters",
    "a_name_of_more_than_sixteen_1",
    "a_name_of_more_than_sixteen_2",
    "a\\ b",
    "a\\=b",
    "c\\\\,d",
    "é",
    "\"k\"",
    "t\tab"
  };
  private static final String[] ODD_VALUES = {
    "t",
    "T",
    "true",
    "True",
    "TRUE",
    "f",
    "F",
    "false",
    "False",
    "FALSE",
    "-0",
    "-0.0",
    "1.",
    ".5",
    "-.5e1",
    "1.e3",
    "1e-400",
    "1E+5",
    "007",
    "-0i",
    "007i",
    "9223372036854775807i",
    "-9223372036854775807i",
    "-9223372036854775808i",
    "9223372036854775807u",
    "9223372036854775808u",
    "18446744073709551615u",
    "9007199254740993",
    "4.9e-324",
    "\"\"",
    "\"a, b=c\"",
    "\"two\nlines\"",
    "\"\\\"q\\\" \\\\ \\n\"",
    "\"ends in \\\\\"",
    "\"日本語\r\n#\""
  };
  private static final byte[] DAMAGE = ", =\"\\\n\r\t#-+.eiu09t\0\u00ff\u00c3".getBytes(ISO_8859_1);

  private final Random random;

  RandomLines(Random random) {
    this.random = random;
  }

  /// Each in turn.
  static Precision precision(int number) {
    return List.of(Precision.values()).get(number % 4);
  }

  byte[] request(Precision precision) {
    StringBuilder text = new StringBuilder(oneIn(20) ? "\uFEFF" : "");
    for (int lines = random.nextInt(12); lines > 0; lines--) {
      text.append(oneIn(20) ? pick("", " \t", "# a \"comment") : line(precision));
      text.append(lines == 1 && oneIn(2) ? "" : oneIn(8) ? "\r\n" : "\n");
    }
    return text.toString().getBytes(UTF_8);
  }

  /// The same with one byte changed, added or taken out.
  byte[] damaged(byte[] whole) {
    int at = random.nextInt(whole.length + 1);
    int rest = Math.min(at + random.nextInt(2), whole.length);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(whole, 0, at);
    out.write(DAMAGE, random.nextInt(DAMAGE.length), oneIn(4) ? 0 : 1);
    out.write(whole, rest, oneIn(10) ? 0 : whole.length - rest);
    return out.toByteArray();
  }

  private String line(Precision precision) {
    StringBuilder line = new StringBuilder(oneIn(30) ? " " : "").append(often(MEASUREMENTS));
    Stream.generate(() -> often(KEYS))
        .limit(random.nextInt(4))
        .distinct()
        .forEach(key -> line.append(',').append(key).append('=').append(often(KEYS)));
    line.append(oneIn(30) ? "  " : " ");
    line.append(
        Stream.generate(() -> (oneIn(40) ? "time" : often(KEYS)) + "=" + value())
            .limit(1 + random.nextInt(3))
            .collect(joining(",")));
    if (!oneIn(5)) {
      long edge = (oneIn(2) ? Times.MAX : Times.MIN) / precision.nanos + random.nextInt(3) - 1;
      long any = (random.nextLong() >>> (2 + random.nextInt(8) * 8)) / precision.nanos;
      long near = (1_700_000_000_000_000_000L + any % Times.MINUTE) / precision.nanos;
      line.append(' ').append(oneIn(15) ? edge : oneIn(15) ? -any : oneIn(2) ? any : near);
    }
    return line + (oneIn(30) ? " " : "");
  }

  private String value() {
    String sign = oneIn(4) ? "-" : "";
    return switch (random.nextInt(7)) {
      case 0 -> pick(ODD_VALUES);
      case 1 -> sign + digits(18) + "i";
      case 2 -> sign + digits(40) + (oneIn(2) ? "" : "." + digits(40));
      case 3 -> sign + Math.scalb(random.nextDouble(), random.nextInt(200) - 100);
      case 4 -> '"' + digits(20) + '"';
      default -> sign + digits(9) + "." + digits(9);
    };
  }

  private String digits(int most) {
    return random
        .ints(1 + random.nextInt(most), 0, 10)
        .mapToObj(Integer::toString)
        .collect(joining());
  }

  private String often(String[] choices) {
    return choices[random.nextInt(oneIn(3) ? choices.length : 3)];
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }
}
