package wick.read.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Names;
import wick.data.NumberText;
import wick.data.Zone;
import wick.read.archive.Input;

/// How to read one input.
///
/// @param text null for Parquet
/// @param columns `time`, `sym`, then the others in the file's order
/// @param hasOwnSymbol false if `sym` is taken from the file's name for want of anything better
/// @param zone the zone of times that carry no offset
/// @param newestFirst a guess from the first rows, which the scan checks
/// @param steadyValues the value of each text column that the first rows all agree on, and of
///   `file` and `layout`
public record Reading(
    Input input,
    String layout,
    Kind kind,
    @Nullable TextForm text,
    NumberText.Mark decimalMark,
    List<Origin> columns,
    boolean hasOwnSymbol,
    Zone zone,
    boolean newestFirst,
    @Nullable TradeRows trades,
    @Nullable BarForm bars,
    Map<String, String> steadyValues,
    List<Decision> decisions) {

  /// In an order-level file, the rows whose `cell` holds one of `values` are the trades.
  public record TradeRows(int cell, List<String> values) {}

  /// The bars that a file holds.
  ///
  /// @param length null if the file gives no sign of it
  /// @param sure false if the length rests on only a few rows
  public record BarForm(@Nullable Interval length, boolean sure, Edge label) {}

  /// This plan for another input, whose path gives other `constants`.
  Reading of(Input other, Map<String, String> constants, boolean ownSymbol) {
    List<Origin> own = new ArrayList<>(columns);
    own.replaceAll(origin ->
        origin instanceof Origin.Constant known
            ? new Origin.Constant(
                known.name(), known.type(), constants.getOrDefault(known.name(), ""))
            : origin);
    Map<String, String> steady = new HashMap<>(constants);
    steady.put(Names.FILE, other.name());
    steady.put(Names.LAYOUT, layout);
    return new Reading(
        other,
        layout,
        kind,
        text,
        decimalMark,
        own,
        ownSymbol,
        zone,
        newestFirst,
        trades,
        bars,
        steady,
        decisions);
  }

  /// False if the file has no time column, so that its rows all take [Hints#stamp].
  public boolean isTimed() {
    return columns.getFirst() instanceof Origin.Time;
  }

  public @Nullable Origin column(String name) {
    for (Origin origin : columns) {
      if (origin.name().equals(name)) {
        return origin;
      }
    }
    return null;
  }

  public boolean has(String name) {
    return column(name) != null;
  }
}
