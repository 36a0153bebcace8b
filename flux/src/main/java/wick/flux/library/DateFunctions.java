package wick.flux.library;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.function.ToIntFunction;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.eval.Locations;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;

/// `now`, `today`, and the packages `date` and `timezone`.
public final class DateFunctions {
  private DateFunctions() {}

  public static void register(Builtins builtins) {
    builtins.scalar("now", "", FluxType.TIME, args -> new FluxTime(args.run().now()));
    builtins.scalar(
        "today",
        "",
        FluxType.TIME,
        args -> truncate(args.run().now(), FluxDuration.ofNanos(Times.DAY), args.location()));
    part(builtins, "year", LocalDateTime::getYear);
    part(builtins, "quarter", wall -> wall.get(IsoFields.QUARTER_OF_YEAR));
    part(builtins, "month", LocalDateTime::getMonthValue);
    part(builtins, "week", wall -> wall.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    part(builtins, "yearDay", LocalDateTime::getDayOfYear);
    part(builtins, "monthDay", LocalDateTime::getDayOfMonth);
    part(builtins, "weekDay", wall -> wall.getDayOfWeek().getValue() % 7);
    part(builtins, "hour", LocalDateTime::getHour);
    part(builtins, "minute", LocalDateTime::getMinute);
    part(builtins, "second", LocalDateTime::getSecond);
    part(builtins, "millisecond", wall -> wall.get(ChronoField.MILLI_OF_SECOND));
    part(builtins, "microsecond", wall -> wall.get(ChronoField.MICRO_OF_SECOND));
    part(builtins, "nanosecond", wall -> wall.get(ChronoField.NANO_OF_SECOND));
    for (DayOfWeek day : DayOfWeek.values()) {
      String name = day.name().charAt(0) + day.name().substring(1).toLowerCase(Locale.ROOT);
      builtins.constant("date." + name, day.getValue() % 7L);
    }
    builtins.scalar(
        "date.time", "t, location?", FluxType.TIME, args -> new FluxTime(time(args, "t")));
    builtins.scalar(
        "date.truncate",
        "t, unit, location?",
        FluxType.TIME,
        args -> truncate(time(args, "t"), args.duration("unit"), args.location()));
    builtins.scalar(
        "date.add", "d, to, location?", FluxType.TIME, args -> add(args, "to", args.duration("d")));
    builtins.scalar(
        "date.sub",
        "d, from, location?",
        FluxType.TIME,
        args -> add(args, "from", args.duration("d").negated()));
    builtins.define("date.scale", "d, n", DateFunctions::scale);
    builtins.constant("timezone.utc", Locations.of("UTC", FluxDuration.ZERO));
    builtins.define(
        "timezone.fixed", "offset", args -> Locations.of("UTC", args.duration("offset")));
    builtins.define(
        "timezone.location", "name", args -> Locations.of(args.string("name"), FluxDuration.ZERO));
  }

  private static void part(Builtins builtins, String name, ToIntFunction<LocalDateTime> part) {
    builtins.scalar(
        "date." + name,
        "t, location?",
        FluxType.INT,
        args -> (long) part.applyAsInt(Times.toWall(args.location().wall(time(args, "t")))));
  }

  /// A time, or a duration from now by the calendar.
  private static long time(Args args, String name) {
    long time =
        args.any(name) instanceof FluxDuration fromNow
            ? fromNow.addTo(args.run().now(), args.location())
            : args.get(name, FluxTime.class, "a time or a duration").nanos();
    return Math.clamp(time, Times.MIN, Times.MAX);
  }

  private static FluxTime add(Args args, String name, FluxDuration duration) {
    return new FluxTime(duration.addTo(time(args, name), args.location()));
  }

  /// The start of the window of that length which holds the time, so a week starts on Thursday.
  private static FluxTime truncate(long time, FluxDuration unit, Zone zone) {
    if (unit.isNegative() || (unit.months() == 0) == (unit.nanos() == 0)) {
      throw new UsageException(
          "cannot truncate to " + unit, "give a positive unit, of months or of less but not both");
    }
    long wall = zone.wall(time);
    if (unit.months() == 0) {
      long start = time - Math.floorMod(wall, unit.nanos());
      // A repeated hour has two starts, and each time belongs to its own.
      boolean sameOffset = zone.periodOf(start) == zone.periodOf(time);
      return new FluxTime(sameOffset ? start : zone.firstAt(start + wall - time));
    }
    long months =
        ChronoUnit.MONTHS.between(
            LocalDate.EPOCH, Times.toWall(wall).toLocalDate().withDayOfMonth(1));
    long start =
        new FluxDuration(months - Math.floorMod(months, unit.months()), 0).addTo(0, Zone.UTC);
    return new FluxTime(zone.firstAt(start));
  }

  private static FluxDuration scale(Args args) {
    FluxDuration d = args.duration("d");
    try {
      return new FluxDuration(
          Math.multiplyExact(d.months(), args.integer("n")),
          Math.multiplyExact(d.nanos(), args.integer("n")));
    } catch (ArithmeticException _) {
      throw args.wrong("n", "is too large", "keep the duration under 292 years");
    }
  }
}
