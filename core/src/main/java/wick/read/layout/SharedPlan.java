package wick.read.layout;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.read.archive.Input;
import wick.read.text.TimeSpelling;

/// One file's plan, lent to files that start alike where that cannot change how they are read.
final class SharedPlan {
  private final Sample sample;
  private final Reading reading;
  private final Constants constants;

  /// Whether each layout that goes by name fits this file's. Null if the plan cannot be lent.
  private final @Nullable Map<Layout, Boolean> nameFits;

  SharedPlan(Planner plan) {
    this.sample = plan.sample;
    this.reading = plan.reading;
    this.constants = plan.constants;
    this.nameFits =
        restsOnFormAlone(plan) ? nameFits(Layouts.goingByName(sample), sample.input()) : null;
  }

  /// The reading of this file, or of another that starts alike. Null if that needs its own plan.
  @Nullable Reading readingOf(Input other) {
    if (other.equals(sample.input())) {
      return reading;
    }
    if (nameFits == null
        || FileNames.endsInMonth(other.path())
        || (!sample.header().isEmpty() && !firstLine(other).equals(firstLine(sample.input())))
        || !nameFits.equals(nameFits(nameFits.keySet(), other))) {
      return null;
    }
    return reading.of(
        other,
        constants.of(other.path(), false, null),
        !constants.takeSymbolFromName(other.path()));
  }

  private static String firstLine(Input input) {
    return input.head().substring(0, input.head().indexOf('\n'));
  }

  private static Map<Layout, Boolean> nameFits(Collection<Layout> layouts, Input input) {
    Map<Layout, Boolean> fits = new HashMap<>();
    layouts.forEach(layout -> fits.put(layout, !layout.facts(input.path()).isEmpty()));
    return fits;
  }

  /// Whether nothing in the plan came from the rows' values, except what the scan checks.
  private boolean restsOnFormAlone(Planner plan) {
    List<String> names = plan.names;
    if (!(reading.columns().getFirst() instanceof Origin.Time time)) {
      return false;
    }
    int dateCell = time.dateCell() < 0 ? time.cell() : time.dateCell();
    boolean plainTimes =
        time.spelling() instanceof TimeSpelling.Epoch
            || (time.spelling() instanceof TimeSpelling.Written
                && sample.mostly(dateCell, TimePlanner::needsNoOrder)
                && sample.shapes().get(dateCell) != Shape.CLOCK);
    // Without a header, a bid and an ask are told from a price and a size by their values.
    boolean plainNames =
        !sample.header().isEmpty()
            || !plan.hints.columns().isEmpty()
            || plan.layout != Layouts.GENERIC;
    // A repeated hour is read by the file's direction, so the scan cannot check that afterwards.
    return plainTimes
        && plainNames
        && reading.zone().id().getRules().isFixedOffset()
        && NumberPlanner.markRestsOnForm(
            sample, plan.numberCells(), reading.decimalMark(), plan.hints)
        && !(plan.mayHideSymbols() && UnnamedSymbols.hasSuspects(sample))
        && sample.text() != null
        && sample.text().dataLine() <= 1
        && reading.kind() != Kind.BARS
        && plan.layout.priceScale == 0
        && !(names.contains(Names.PRICE) && plan.isQuoted())
        && names.stream().noneMatch(this::isSteadyCell)
        && !names.contains(Names.EXCHANGE)
        && !names.contains("market");
  }

  private boolean isSteadyCell(String name) {
    return reading.column(name) instanceof Origin.Cell && reading.steadyValues().containsKey(name);
  }
}
