package wick.server.influx.line;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.live.Write;

/// The whole grammar, a byte at a time.
final class PlainLines {
  private static final Set<String> RESERVED_TAGS = Set.of("time", "_field", "_measurement");

  /// What InfluxDB puts between a series and a field's name, and counts towards their limit.
  private static final int KEY_SEPARATOR_BYTES = 4;

  private final byte[] bytes;
  private final int length;
  private final Precision precision;
  private int start;
  private int at;
  private @Nullable String flaw;

  PlainLines(Body body, Precision precision) {
    this.bytes = body.bytes();
    this.length = body.length();
    this.precision = precision;
  }

  /// Reads the line at `from`. Gives null for a blank line or a comment.
  @Nullable Point read(int from) throws BadLine {
    at = from;
    flaw = null;
    skipBlanks();
    start = at;
    if (isAtEnd() || bytes[at] == '#') {
      return null;
    }
    Point.Name measurement = name(", ");
    require(!measurement.text().isEmpty(), "missing measurement");
    List<Point.Tag> tags = tags();
    int keyBytes = at - start;
    requireKeyFits(keyBytes);
    List<Point.Value> values = fields(measurement, keyBytes);
    long time = time(measurement);
    requireLineFits();
    require(Strings.isUtf8(bytes, start, at), "invalid UTF-8");
    return new Point(measurement, tags, values, time, flaw);
  }

  /// The start of the line after the one that was read, well or badly.
  int next() {
    while (bytes[at] != '\n') {
      at++;
    }
    return at + 1;
  }

  /// That line, cut to a length that suits a message.
  String excerpt() {
    int end = next() - 1;
    end -= end > start && bytes[end - 1] == '\r' ? 1 : 0;
    int shown = Math.min(end - start, 500);
    return Text.printable(new String(bytes, start, shown, UTF_8))
        + (start + shown < end ? "..." : "");
  }

  private List<Point.Tag> tags() throws BadLine {
    List<Point.Tag> tags = new ArrayList<>();
    while (take(',')) {
      Point.Name key = name(", =");
      require(!key.text().isEmpty(), "missing tag key");
      require(take('='), "missing tag value");
      Point.Name value = name(", =");
      require(bytes[at] != '=', "invalid tag format");
      require(!value.text().isEmpty(), "missing tag value");
      tags.add(new Point.Tag(key, value));
    }
    require(!isAtEnd(), "missing fields");
    Set<String> keys = new HashSet<>();
    for (Point.Tag tag : tags) {
      String key = tag.key().text();
      if (RESERVED_TAGS.contains(key)) {
        throw new BadLine("cannot use reserved tag key " + Text.quote(key));
      }
      require(keys.add(key), "duplicate tags");
    }
    return tags;
  }

  private List<Point.Value> fields(Point.Name measurement, int keyBytes) throws BadLine {
    List<Point.Value> values = new ArrayList<>();
    skipBlanks();
    do {
      Point.Name key = name(", =");
      require(take('='), "invalid field format");
      require(!key.text().isEmpty(), "missing field key");
      requireKeyFits(keyBytes + KEY_SEPARATOR_BYTES + key.to() - key.from());
      Point.Value value = take('"') ? string(key, measurement) : literal(key);
      if (!key.text().equals(Names.TIME)) {
        noteIfUnfit(value, measurement);
        values.add(value);
      }
    } while (take(','));
    if (values.isEmpty()) {
      note("invalid field name: " + aboutField(Names.TIME, measurement) + " is invalid");
    }
    return values;
  }

  private Point.Value string(Point.Name key, Point.Name measurement) throws BadLine {
    int from = at;
    at = Strings.end(bytes, from, length);
    require(take('"'), "unbalanced quotes");
    require(isAtEnd() || bytes[at] == ',' || bytes[at] == ' ', "invalid field format");
    requireLineFits();
    int size = Strings.length(bytes, from, at - 1);
    if (size > LineLimits.STRING_BYTES) {
      note(
          Text.format(
              "%s is too long, %d > %d",
              aboutField(key.text(), measurement), size, LineLimits.STRING_BYTES));
    }
    return new Point.Value(key, Type.TEXT, Strings.withEscapes(from, at - 1));
  }

  private Point.Value literal(Point.Name key) throws BadLine {
    String text = word(", ");
    require(!text.isEmpty(), "missing field value");
    return Literals.value(key, text);
  }

  private long time(Point.Name measurement) throws BadLine {
    skipBlanks();
    if (isAtEnd()) {
      return LongColumn.NULL;
    }
    long time = Literals.time(word(" "), precision);
    skipBlanks();
    require(isAtEnd(), "point is invalid");
    if (time < Times.MIN || time > Times.MAX) {
      note(
          Text.format(
              "time %s on measurement %s is outside the years 1678 to 2261",
              Times.toInstant(time), Text.quote(measurement.text())));
    }
    return time;
  }

  private void noteIfUnfit(Point.Value value, Point.Name measurement) {
    if (value.key().text().equals(Write.COPY.name())) {
      note(aboutField(value.key().text(), measurement) + " has a name that Wick keeps for itself");
    } else if (value.type() == Type.INTEGER && value.cell() == LongColumn.NULL) {
      note(aboutField(value.key().text(), measurement) + " is beyond +/-" + Long.MAX_VALUE);
    }
  }

  private static String aboutField(String key, Point.Name measurement) {
    return "input field " + Text.quote(key) + " on measurement " + Text.quote(measurement.text());
  }

  private void note(String why) {
    flaw = requireNonNullElse(flaw, why);
  }

  /// Reads up to one of `stops` that does not follow a backslash.
  private Point.Name name(String stops) throws BadLine {
    int from = at;
    boolean escapes = false;
    while (!isAtEnd() && stops.indexOf(bytes[at]) < 0) {
      boolean escape = bytes[at] == '\\' && stops.indexOf(bytes[at + 1]) >= 0;
      escapes |= escape;
      at += escape ? 2 : 1;
    }
    String text = textFrom(from);
    return new Point.Name(
        escapes ? text.replaceAll("\\\\([" + stops + "])", "$1") : text, from, at);
  }

  private String word(String stops) throws BadLine {
    int from = at;
    while (!isAtEnd() && stops.indexOf(bytes[at]) < 0) {
      at++;
    }
    return textFrom(from);
  }

  private String textFrom(int from) throws BadLine {
    requireLineFits();
    return new String(bytes, from, at - from, UTF_8);
  }

  private boolean take(char wanted) {
    boolean found = bytes[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void skipBlanks() {
    while (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == 0) {
      at++;
    }
  }

  private boolean isAtEnd() {
    return bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] == '\n');
  }

  private void requireLineFits() throws BadLine {
    if (at - start > LineLimits.LINE_BYTES) {
      throw new BadLine(Text.format("line is longer than %,d bytes", LineLimits.LINE_BYTES));
    }
  }

  private static void requireKeyFits(int size) throws BadLine {
    if (size > LineLimits.KEY_BYTES) {
      throw new BadLine("max key length exceeded: " + size + " > " + LineLimits.KEY_BYTES);
    }
  }

  private static void require(boolean holds, String otherwise) throws BadLine {
    if (!holds) {
      throw new BadLine(otherwise);
    }
  }
}
