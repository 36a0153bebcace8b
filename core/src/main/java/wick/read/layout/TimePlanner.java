package wick.read.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Interval;
import wick.data.Names;
import wick.data.Text;
import wick.data.TimeText;
import wick.data.Times;
import wick.data.Type;
import wick.data.WickException;
import wick.data.Zone;
import wick.read.text.TimeDecoder;
import wick.read.text.TimeSpelling;

/// Decides how a file spells its times.
final class TimePlanner {
  /// Excel counts days from here, for dates since March 1900.
  private static final long EXCEL_ORIGIN = -25_569 * Times.DAY;

  private final Sample sample;
  private final Layout layout;
  private final Hints hints;
  private final List<Decision> decisions;

  TimePlanner(Sample sample, Layout layout, Hints hints, List<Decision> decisions) {
    this.sample = sample;
    this.layout = layout;
    this.hints = hints;
    this.decisions = decisions;
  }

  /// Whether a column of numbers could be times since 1970, or dates such as 20240514134507.
  static boolean holdsTimes(Sample sample, int cell) {
    TimeDecoder epochs = new TimeSpelling.Epoch(0).decoder();
    return isRunOn(sample, cell) || sample.mostly(cell, value -> epochs.parse(value) != null);
  }

  private static boolean isRunOn(Sample sample, int cell) {
    return sample.mostly(
        cell,
        value ->
            (value.startsWith("19") || value.startsWith("20")) && !Shape.ordersOf(value).isEmpty());
  }

  /// The main time column. `dateCell` is a column named as a date, or -1; `day` is from elsewhere.
  Origin.Time plan(int cell, int dateCell, @Nullable String day) {
    boolean clockOnly = sample.shapes().get(cell) == Shape.CLOCK;
    boolean shortNumber =
        sample.mostly(cell, value -> value.length() <= 9 && Shape.isDigits(value));
    int joined = clockOnly || shortNumber || sample.rows().isEmpty() ? dateCell : -1;
    TimeSpelling spelling = isStored(cell) ? null : spelling(cell, joined, day);
    if (spelling == null) {
      decide("Parquet timestamps", "the column's type");
    }
    return new Origin.Time(Names.TIME, cell, spelling == null ? -1 : joined, spelling);
  }

  /// Another column that the layout says holds times.
  Origin.Time planExtra(String name, int cell) {
    boolean written = sample.shapes().get(cell) == Shape.DATE;
    TimeSpelling spelling =
        written ? new TimeSpelling.Written(order(cell), "") : new TimeSpelling.Epoch(0);
    return new Origin.Time(name, cell, -1, isStored(cell) ? null : spelling);
  }

  private boolean isStored(int cell) {
    return sample.text() == null && sample.storedTypes().get(cell) == Type.TIME;
  }

  private TimeSpelling spelling(int cell, int dateCell, @Nullable String day) {
    String format = hints.timeFormat();
    if (format != null && askedOrder() == null) {
      decide("the pattern " + format, "--time-format");
      return new TimeSpelling.Patterned(TimePatterns.compile(format));
    }
    Shape shape = sample.shapes().get(cell);
    if (dateCell >= 0) {
      decide("a date and a time of day, in two columns", "their values");
      return new TimeSpelling.Written(order(dateCell), "");
    }
    if (shape == Shape.CLOCK) {
      String date = requireDay(day);
      decide("a time of day on " + date, "the rows have no date");
      return new TimeSpelling.Written(DateOrder.YMD, date + " ");
    }
    if (shape != Shape.NUMBER
        || (hints.timeUnit() == null && layout.sinceMidnightUnit == 0 && isRunOn(sample, cell))) {
      decide("a written date and time", "its values");
      return new TimeSpelling.Written(order(cell), "");
    }
    return counted(day);
  }

  private TimeSpelling counted(@Nullable String day) {
    CountUnit unit = hints.timeUnit();
    if (unit == CountUnit.EXCEL) {
      decide("days since 1899-12-30", "--time-unit");
      return new TimeSpelling.Elapsed(unit.nanos, EXCEL_ORIGIN);
    }
    boolean dayGiven = unit != null && hints.constants().containsKey(Headers.DATE);
    if (layout.sinceMidnightUnit != 0 || dayGiven) {
      String date = requireDay(day);
      long nanos = unit == null ? layout.sinceMidnightUnit : unit.nanos;
      decide(
          "units of " + Interval.ofNanos(nanos) + " since midnight on " + date,
          dayGiven ? "--set date" : "the layout, and the date in its name");
      return new TimeSpelling.Elapsed(
          nanos, requireNonNull(TimeText.parse(date, DateOrder.YMD)).wall());
    }
    if (unit == null) {
      decide("s, ms, µs or ns since 1970", "only one unit puts a value between 1980 and 2261");
      return new TimeSpelling.Epoch(0);
    }
    decide(unit.name().toLowerCase(Locale.ROOT) + " since 1970", "--time-unit");
    return new TimeSpelling.Epoch(unit.nanos);
  }

  private String requireDay(@Nullable String given) {
    String day = given != null ? given : FileNames.date(sample.input().path());
    TimeText.Parsed parsed = day == null ? null : TimeText.parse(day, DateOrder.YMD);
    if (parsed == null || parsed.hasClock()) {
      throw new WickException(
          "its times are times of day, and no column or name gives their date",
          "give it, as in --set date=2024-05-14");
    }
    return LocalDate.ofEpochDay(parsed.wall() / Times.DAY).toString();
  }

  private @Nullable DateOrder askedOrder() {
    for (DateOrder order : DateOrder.values()) {
      if (order.name().equalsIgnoreCase(hints.timeFormat())) {
        return order;
      }
    }
    return null;
  }

  private DateOrder order(int cell) {
    DateOrder asked = askedOrder();
    if (asked != null) {
      return decideOrder(asked, "--time-format");
    }
    List<String> values = sample.values(cell);
    if (values.isEmpty() || sample.mostly(cell, TimePlanner::needsNoOrder)) {
      return DateOrder.YMD;
    }
    if (layout.dateOrder != null && values.getFirst().indexOf(layout.dateSeparator) == 2) {
      return decideOrder(layout.dateOrder, "the layout");
    }
    return orderByValues(cell);
  }

  /// A date that starts with its year, or that names its month.
  static boolean needsNoOrder(String value) {
    String start = value.substring(0, Math.min(value.length(), 6));
    return Shape.isDigits(start.substring(0, Math.min(start.length(), 4)))
        || start.chars().anyMatch(Character::isLetter);
  }

  /// Reads on until one order alone fits, to the end of the file if need be.
  private DateOrder orderByValues(int cell) {
    Orders orders = new Orders();
    sample.look(Long.MAX_VALUE, row -> orders.narrow(row.get(cell)));
    Set<DateOrder> possible = orders.possible;
    String example = orders.doubtful;
    if (possible.size() == 1 || example == null) {
      return decideOrder(possible.iterator().next(), "no other order gives other real dates");
    }
    throw new WickException(
        "the date "
            + Text.quote(example)
            + " could be "
            + String.join(" or ", readings(example, possible))
            + ", and no row shows whether the day or the month comes first",
        "give "
            + possible.stream()
                .map(order -> "--time-format " + order.name().toLowerCase(Locale.ROOT))
                .collect(joining(" or ")));
  }

  /// The orders that fit every date so far.
  private static final class Orders {
    final Set<DateOrder> possible = EnumSet.allOf(DateOrder.class);

    /// The first date that they read differently.
    @Nullable String doubtful;

    private String lastDate = "";

    /// Returns whether a doubt remains. A date that fits none is a bad row, and no evidence.
    boolean narrow(String time) {
      String date = time.replace('T', ' ').split(" ", 2)[0];
      Set<DateOrder> fitting = date.equals(lastDate) ? Set.of() : Shape.ordersOf(date);
      lastDate = date;
      if (!Collections.disjoint(fitting, possible)) {
        possible.retainAll(fitting);
        if (doubtful == null && readings(date, possible).size() > 1) {
          doubtful = date;
        }
      }
      return possible.size() > 1;
    }
  }

  private static List<String> readings(String date, Set<DateOrder> orders) {
    return orders.stream()
        .map(order -> requireNonNull(TimeText.parse(date, order)).wall() / Times.DAY)
        .map(day -> LocalDate.ofEpochDay(day).toString())
        .distinct()
        .toList();
  }

  private DateOrder decideOrder(DateOrder order, String reason) {
    String first = order == DateOrder.DMY ? "day" : order == DateOrder.MDY ? "month" : "year";
    decisions.add(new Decision("dates", first + " first", reason));
    return order;
  }

  private void decide(String choice, String reason) {
    decisions.add(new Decision("times", choice, reason));
  }

  /// The zone of times that carry no offset. `heading` is the time column's, and may name one.
  Zone zone(String heading, boolean needed) {
    if (hints.zone() != null) {
      return decideZone(hints.zone(), "--input-tz");
    }
    String remark = Headers.remark(heading);
    if (needed && seemsToBeZone(remark)) {
      try {
        return decideZone(Zone.of(ZoneId.of(remark)), "the header");
      } catch (DateTimeException e) {
        throw new WickException(
            "the header " + Text.quote(heading) + " seems to name a zone, but not a certain one",
            "give it, as in --input-tz America/New_York",
            e);
      }
    }
    if (layout.zone != null) {
      return decideZone(Zone.of(ZoneId.of(layout.zone)), "the layout");
    }
    return decideZone(
        Zone.UTC,
        needed ? "the times name none; --input-tz changes this" : "the times are instants");
  }

  /// `EST` or `Europe/Berlin`, but not a unit or a pattern such as `ms` or `YYYY-MM-DD`.
  private static boolean seemsToBeZone(String remark) {
    return !remark.isEmpty()
        && Character.isUpperCase(remark.charAt(0))
        && !remark.toUpperCase(Locale.ROOT).contains("MM");
  }

  private Zone decideZone(Zone zone, String reason) {
    decisions.add(new Decision("zone", zone.toString(), reason));
    return zone;
  }
}
