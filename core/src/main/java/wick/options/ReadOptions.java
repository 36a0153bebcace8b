package wick.options;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wick.change.LoadOptions;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.NumberText;
import wick.data.Rows;
import wick.data.Text;
import wick.data.UsageException;
import wick.read.layout.CountUnit;
import wick.read.layout.Hints;
import wick.store.Partitioning;

/// Reads how files are to be read and loaded.
public final class ReadOptions {
  /// The names that [#hints] reads.
  public static final List<String> HINTS =
      List.of(
          "input-format",
          "input-columns",
          "input-tz",
          "time-format",
          "time-unit",
          "encoding",
          "decimal",
          "set",
          "input-every",
          "input-label");

  /// The names that [#load] reads besides those.
  public static final List<String> LOADING =
      List.of("append", "replace", "by", "key", "partition-by", "stamp-time", "commit-each-file");

  private ReadOptions() {}

  public static Hints hints(Parameters given) {
    return new Hints(
        given.text("input-format"),
        given.list("input-columns"),
        given.value("input-tz", Values::zone),
        given.text("time-format"),
        given.value("time-unit", Values.oneOf(CountUnit.class)),
        given.value("encoding", Charset::forName),
        given.value("decimal", Values.oneOf(NumberText.Mark.class)),
        constants(given),
        given.value("input-every", Interval::parse),
        given.value("input-label", Values.oneOf(Edge.class)),
        null);
  }

  /// Reads how a load treats its files.
  ///
  /// @param keepRejects takes the bad rows; null if one should stop the load
  public static LoadOptions load(Parameters given, @Nullable Consumer<Rows> keepRejects) {
    given.refuseTogether("append", "replace");
    return new LoadOptions(
        hints(given),
        given.isOn("replace")
            ? LoadOptions.Mode.REPLACE
            : given.isOn("append") ? LoadOptions.Mode.APPEND : LoadOptions.Mode.MERGE,
        given.list("by"),
        given.listIfGiven("key"),
        given.value("partition-by", Partitioning::parse),
        given.isOn("stamp-time"),
        given.isOn("commit-each-file"),
        keepRejects);
  }

  private static Map<String, String> constants(Parameters given) {
    Map<String, String> constants = new LinkedHashMap<>();
    for (String setting : given.all("set")) {
      String[] sides = setting.split("=", 2);
      if (sides.length < 2 || Text.lettersAndDigits(sides[0]).isEmpty()) {
        String set = given.spell("set");
        throw new UsageException(
            set + " cannot be " + Text.quote(setting), "write it as in " + set + " venue=X");
      }
      constants.put(sides[0], sides[1]);
    }
    return constants;
  }
}
