package wick.server.influx.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.live.Write;

/// Line protocol by regular expressions, written apart from the real parser to be compared with it.
final class ReferenceParser {
  static final String REFUSED = "refused";

  private static final String NOT_END = "(?!\\r?\\n)";
  private static final String NAME = "(?:\\\\[, =]|" + NOT_END + "[^, =])++";
  private static final String BLANKS = "[ \\t\\x00]*+";
  private static final String VALUE =
      "(?:\"(?:\\\\.|[^\"\\\\])*+\"|(?!\")(?:" + NOT_END + "[^, ])++)";
  private static final Pattern TAG = Pattern.compile(",(" + NAME + ")=(" + NAME + ")");
  private static final Pattern FIELD =
      Pattern.compile("(" + NAME + ")=(" + VALUE + "),?", Pattern.DOTALL);
  private static final Pattern LINE =
      Pattern.compile(
          ("~(?:#[^\\n]*+|(?<measurement>(?:\\\\[, ]|"
                  + NOT_END
                  + "[^, ])++)"
                  + "(?<tags>(?:,NAME=NAME)*+) ~(?<fields>NAME=VALUE(?:,NAME=VALUE)*+)"
                  + "(?: ~(?:(?<time>-?[0-9]++)(?: ~)?)?)?)?\\r?\\n")
              .replace("~", BLANKS)
              .replace("NAME", NAME)
              .replace("VALUE", VALUE),
          Pattern.DOTALL);

  /// One measurement's columns, and each row's values.
  record Rows(String measurement, List<Field> columns, List<Map<Field, Object>> rows) {}

  record Outcome(List<Rows> tables, long dropped) {}

  private ReferenceParser() {}

  /// What the real parser makes of a body, in the same form as [#parse].
  static Object outcome(LineParser parser, byte[] body, Precision precision) {
    try {
      Points points = parser.parse(new ByteArrayInputStream(body), "b", precision);
      return new Outcome(
          points.writes().stream().map(ReferenceParser::rowsOf).toList(), points.dropped());
    } catch (UsageException _) {
      return REFUSED;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Rows rowsOf(Write write) {
    Batch batch = write.rows();
    List<Map<Field, Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.rows(); row++) {
      rows.add(new HashMap<>());
      for (int column = 0; column < batch.schema().size(); column++) {
        rows.getLast().put(batch.schema().field(column), batch.column(column).get(row));
      }
      rows.getLast().values().removeIf(Objects::isNull);
    }
    return new Rows(write.table().name(), batch.schema().fields(), rows);
  }

  /// An [Outcome], or [#REFUSED].
  static Object parse(byte[] body, Precision precision) {
    String text = new String(body, ISO_8859_1).replaceFirst("^\u00EF\u00BB\u00BF", "") + "\n";
    Map<String, List<Map<Field, Object>>> tables = new LinkedHashMap<>();
    long dropped = 0;
    Matcher line = LINE.matcher(text);
    for (int at = 0; at < text.length(); at = line.end()) {
      if (!line.region(at, text.length()).lookingAt()) {
        return REFUSED;
      }
      try {
        if (line.group("measurement") != null) {
          String name = unescaped(line.group("measurement"), ", ");
          Map<Field, Object> row = new LinkedHashMap<>();
          if (fill(row, line, precision)) {
            tables.computeIfAbsent(name, _ -> new ArrayList<>()).add(row);
          } else {
            dropped++;
          }
        }
      } catch (IllegalArgumentException | ArithmeticException | CharacterCodingException _) {
        return REFUSED;
      }
    }
    List<Rows> all = new ArrayList<>();
    tables.forEach((name, rows) -> all.add(table(name, rows)));
    return new Outcome(all, dropped);
  }

  private static Rows table(String name, List<Map<Field, Object>> rows) {
    List<Field> seen = rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    List<Field> columns = new ArrayList<>(List.of(new Field("time", Type.TIME)));
    seen.stream()
        .filter(field -> field.type() == Type.SYMBOL)
        .sorted(Comparator.comparing(Field::name))
        .forEach(columns::add);
    seen.stream().filter(field -> !columns.contains(field)).toList().forEach(columns::add);
    rows.forEach(row -> row.values().removeIf(""::equals));
    return new Rows(name, columns, rows);
  }

  /// Whether a table can hold the line.
  private static boolean fill(Map<Field, Object> row, Matcher line, Precision precision)
      throws CharacterCodingException {
    for (Matcher tag = TAG.matcher(line.group("tags")); tag.find(); ) {
      String key = unescaped(tag.group(1), ", =");
      require(!key.matches("time|_field|_measurement"));
      require(row.put(new Field(key, Type.SYMBOL), unescaped(tag.group(2), ", =")) == null);
    }
    int tags = row.size();
    boolean fits = true;
    for (Matcher field = FIELD.matcher(line.group("fields")); field.find(); ) {
      String key = unescaped(field.group(1), ", =");
      Map<Field, Object> target = key.equals("time") ? new HashMap<>() : row;
      fits &= !key.equals("wick copy");
      fits &= put(target, key, field.group(2)) || key.equals("time");
    }
    fits &= row.size() > tags;
    if (line.group("time") != null) {
      long time = Math.multiplyExact(Long.parseLong(line.group("time")), precision.nanos);
      require(Math.absExact(time) < Long.MAX_VALUE);
      row.put(new Field("time", Type.TIME), time);
      fits &= time >= Times.MIN && time <= Times.MAX;
    }
    return fits;
  }

  private static boolean put(Map<Field, Object> row, String key, String value)
      throws CharacterCodingException {
    if (value.startsWith("\"")) {
      String inner = value.substring(1, value.length() - 1);
      row.put(new Field(key, Type.TEXT), unescaped(inner, "\"\\\\"));
    } else if (value.matches("t|T|true|True|TRUE|f|F|false|False|FALSE")) {
      row.put(new Field(key, Type.BOOLEAN), value.matches("[tT].*") ? 1L : 0L);
    } else if (value.matches("-?\\d+i|\\d+u")) {
      BigInteger whole = new BigInteger(value.substring(0, value.length() - 1));
      require(whole.bitLength() <= (value.endsWith("u") ? 64 : 63));
      row.put(new Field(key, Type.INTEGER), whole.longValue());
      return whole.abs().bitLength() <= 63;
    } else {
      require(value.matches("[-.\\d][-+.\\deE]*") && Double.isFinite(Double.parseDouble(value)));
      double number = Double.parseDouble(value);
      row.put(new Field(key, Type.DOUBLE), number == 0 ? 0 : number);
    }
    return true;
  }

  private static String unescaped(String raw, String escaped) throws CharacterCodingException {
    ByteBuffer bytes = ByteBuffer.wrap(raw.getBytes(ISO_8859_1));
    return UTF_8.newDecoder().decode(bytes).toString().replaceAll("\\\\([" + escaped + "])", "$1");
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException();
    }
  }
}
