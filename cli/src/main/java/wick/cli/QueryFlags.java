package wick.cli;

import java.nio.charset.Charset;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.bars.Session;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;
import wick.query.BarRequest;
import wick.query.Condition;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TimeBounds;
import wick.read.layout.CountUnit;
import wick.read.layout.Hints;
import wick.sort.Order;
import wick.store.Span;

/// Translates flags into a query and the hints for reading its files.
final class QueryFlags {
  private QueryFlags() {}

  static Query query(Arguments arguments, @Nullable BarRequest bars) {
    Zone zone = arguments.value(Flag.TZ, QueryFlags::zone, Zone.UTC);
    return new Query(
        selection(arguments, zone),
        zone,
        arguments.list(Flag.BY),
        bars,
        arguments.has(Flag.LAST),
        arguments.list(Flag.COLUMNS),
        arguments.value(Flag.ORDER, Arguments.oneOf(Order.class), Order.SYM),
        arguments.value(Flag.LIMIT, Arguments.number(0, Query.NO_LIMIT), Query.NO_LIMIT));
  }

  private static Selection selection(Arguments arguments, Zone zone) {
    Span span =
        new TimeBounds(zone, Clock.systemUTC())
            .span(
                arguments.text(Flag.FROM),
                arguments.text(Flag.TO),
                arguments.text(Flag.BEFORE),
                arguments.has(Flag.LAST));
    return new Selection(
        arguments.list(Flag.SYM),
        span.from(),
        span.before(),
        arguments.all(Flag.WHERE).stream().map(Condition::parse).toList(),
        arguments.value(Flag.SESSION, hours -> Session.parse(hours, zone)));
  }

  static Hints hints(Arguments arguments) {
    Map<String, String> constants = new LinkedHashMap<>();
    for (String setting : arguments.all(Flag.SET)) {
      String[] sides = setting.split("=", 2);
      if (sides.length < 2 || Text.lettersAndDigits(sides[0]).isEmpty()) {
        throw new UsageException(
            "--set cannot be " + Text.quote(setting), "write it as in --set venue=X");
      }
      constants.put(sides[0], sides[1]);
    }
    return new Hints(
        arguments.text(Flag.INPUT_FORMAT),
        arguments.list(Flag.INPUT_COLUMNS),
        arguments.value(Flag.INPUT_TZ, QueryFlags::zone),
        arguments.text(Flag.TIME_FORMAT),
        arguments.value(Flag.TIME_UNIT, Arguments.oneOf(CountUnit.class)),
        arguments.value(Flag.ENCODING, Charset::forName),
        arguments.value(Flag.DECIMAL, Arguments.oneOf(NumberText.Mark.class)),
        constants,
        arguments.value(Flag.INPUT_EVERY, Interval::parse),
        arguments.value(Flag.INPUT_LABEL, Arguments.oneOf(Edge.class)),
        null);
  }

  private static Zone zone(String name) {
    try {
      return Zone.of(ZoneId.of(name));
    } catch (DateTimeException e) {
      Set<String> known = ZoneId.getAvailableZoneIds();
      String city = Text.lettersAndDigits(name);
      List<String> endingSo =
          known.stream().filter(id -> Text.lettersAndDigits(id).endsWith(city)).toList();
      String nearest =
          Text.nearest(name, endingSo.isEmpty() || city.length() < 4 ? known : endingSo, 1)
              .getFirst();
      throw new UsageException(
          "there is no zone " + Text.quote(name),
          "give a name such as "
              + (city.length() < 4 ? "America/New_York" : nearest)
              + ", or an offset such as +02:00");
    }
  }
}
