package wick.server.kdb;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QFunctions;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;

/// Turns a dictionary of q into the plain values that the gateway takes.
final class KeyValues {
  private KeyValues() {}

  static Map<String, Q> entries(Q dictionary) {
    List<Q> keys = dictionary instanceof Q.Dict dict ? Qs.items(dict.keys()) : null;
    List<Q> values = dictionary instanceof Q.Dict dict ? Qs.items(dict.values()) : null;
    if (keys == null || values == null) {
      throw new UsageException(
          "the argument is of type " + Qs.typeOf(dictionary),
          "give a dictionary with symbols as keys");
    }
    Map<String, Q> entries = new LinkedHashMap<>();
    for (int index = 0; index < keys.size(); index++) {
      String key = Client.name(keys.get(index));
      if (entries.put(key, values.get(index)) != null) {
        throw new UsageException("the key " + Text.quote(key) + " comes twice", "give it once");
      }
    }
    return entries;
  }

  static Map<String, @Nullable Object> plain(Map<String, Q> entries) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    entries.forEach((key, value) -> plain.put(key, plain(key, value)));
    return plain;
  }

  private static @Nullable Object plain(String key, Q value) {
    String text = Qs.text(value);
    if (text != null || value.equals(Q.Primitive.NOTHING)) {
      return text;
    }
    List<Q> items = Qs.items(value);
    if (items != null) {
      List<@Nullable Object> plain = new ArrayList<>();
      items.forEach(item -> plain.add(plain(key, item)));
      return plain;
    }
    return switch (value) {
      case Q.Dict _ -> plain(entries(value));
      case Q.Atom atom when atom.value().isNull(0) -> null;
      case Q.Atom(QKind kind, LongColumn whole) -> ofWhole(key, kind, whole.values()[0]);
      case Q.Atom(QKind kind, DoubleColumn number) -> ofFloating(key, kind, number.values()[0]);
      default -> {
        String function = QFunctions.nameOf(value);
        if (function == null) {
          throw new UsageException(
              Text.quote(key) + " has a " + Qs.typeOf(value) + " that is not supported",
              "use first, last, min, max, avg, med, sum, count, wavg, wsum, a comparison, in or within");
        }
        yield function;
      }
    };
  }

  /// A time has no zone, and so is read in the call's.
  private static Object ofWhole(String key, QKind kind, long value) {
    return switch (kind) {
      case BOOLEAN -> value == 1;
      case DATE -> LocalDate.ofEpochDay(QKind.EPOCH_DAY + value);
      case MONTH -> YearMonth.of(2000, 1).plusMonths(value);
      case TIMESTAMP ->
          Times.toWall(
              Math.min(value, Times.MAX - Times.DAY - QKind.EPOCH_NANOS) + QKind.EPOCH_NANOS);
      case TIMESPAN -> timeOfDay(key, value, 1);
      case TIME -> timeOfDay(key, value, Times.MILLI);
      case SECOND -> timeOfDay(key, value, Times.SECOND);
      case MINUTE -> timeOfDay(key, value, Times.MINUTE);
      default -> value;
    };
  }

  private static Object ofFloating(String key, QKind kind, double value) {
    if (kind == QKind.DATETIME) {
      double millis = Math.rint(value * (double) (Times.DAY / Times.MILLI));
      long most = Long.MAX_VALUE / Times.MILLI;
      return ofWhole(key, QKind.TIMESTAMP, Math.clamp((long) millis, -most, most) * Times.MILLI);
    }
    return kind == QKind.REAL ? Qs.shortest(value) : value;
  }

  /// 24:00 stands for the day's last instant.
  private static LocalTime timeOfDay(String key, long count, long unitNanos) {
    if (count < 0 || count > Times.DAY / unitNanos) {
      throw new UsageException(
          Text.quote(key) + " is not a time of day", "give one from 00:00 to 24:00");
    }
    return LocalTime.ofNanoOfDay(Math.min(count * unitNanos, Times.DAY - 1));
  }
}
