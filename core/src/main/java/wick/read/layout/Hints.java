package wick.read.layout;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.NumberText;
import wick.data.Zone;

/// What the user says about the files. Whatever is not said is worked out for each file.
///
/// @param layout a vendor layout's name, or `csv` for none
/// @param columns names by position, where `_` leaves a column out
/// @param zone the zone of times that carry no offset
/// @param timeFormat `dmy`, `mdy`, `ymd`, or a pattern in Java's or strftime's notation
/// @param constants columns that have one value in every row
/// @param barLength the length of the bars in files that hold bars
/// @param barLabel the edge that labels those bars
/// @param stamp the time of every row in a file that has no time column, which is otherwise refused
public record Hints(
    @Nullable String layout,
    List<String> columns,
    @Nullable Zone zone,
    @Nullable String timeFormat,
    @Nullable CountUnit timeUnit,
    @Nullable Charset encoding,
    NumberText.@Nullable Mark decimalMark,
    Map<String, String> constants,
    @Nullable Interval barLength,
    @Nullable Edge barLabel,
    @Nullable Long stamp) {

  public static final Hints NONE =
      new Hints(null, List.of(), null, null, null, null, null, Map.of(), null, null, null);

  public Hints withStamp(long time) {
    return new Hints(
        layout,
        columns,
        zone,
        timeFormat,
        timeUnit,
        encoding,
        decimalMark,
        constants,
        barLength,
        barLabel,
        time);
  }
}
