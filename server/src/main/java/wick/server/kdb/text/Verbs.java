package wick.server.kdb.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import wick.data.LongColumn;
import wick.data.UsageException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;

/// The few operations with which calls build their arguments.
final class Verbs {
  private Verbs() {}

  static Q apply(String prefix, Q value) {
    return switch (prefix) {
      case "enlist" -> Qs.list(value);
      case "flip" -> flip(value);
      case "`$" -> symbols(value);
      default -> {
        if (value instanceof Q.Mixed(List<Q> sides) && sides.size() == 2) {
          yield dict(sides.getFirst(), sides.getLast());
        }
        throw wrong(".[!] needs a list of keys and a list of values");
      }
    };
  }

  static Q dict(Q keys, Q values) {
    if (Qs.count(keys) < 0 || Qs.count(keys) != Qs.count(values)) {
      throw wrong("a dictionary needs two lists of one length");
    }
    return new Q.Dict(keys, values);
  }

  /// A date with days added or taken away, or a timestamp with a timespan.
  static Q shifted(Q time, Q amount, int sign) {
    if (time instanceof Q.Atom(QKind kind, LongColumn start)
        && amount instanceof Q.Atom(QKind unit, LongColumn steps)
        && ((kind == QKind.DATE && (unit == QKind.LONG || unit == QKind.INT))
            || (kind == QKind.TIMESTAMP && unit == QKind.TIMESPAN))
        && !start.isNull(0)
        && !steps.isNull(0)
        && Math.abs(start.values()[0] + (double) sign * (double) steps.values()[0])
            < (double) kind.infinity()) {
      return Qs.atom(kind, start.values()[0] + sign * steps.values()[0]);
    }
    throw wrong("+ and - only move a date by days, or a timestamp by a timespan");
  }

  private static Q flip(Q value) {
    if (value instanceof Q.Dict(Q.Mixed(List<Q> names), Q.Mixed(List<Q> columns))) {
      List<List<Q>> _ = lists(columns);
      return new Q.Table(names.stream().map(Verbs::text).toList(), columns);
    }
    List<List<Q>> rows = lists(value instanceof Q.Mixed list ? list.items() : List.of());
    return new Q.Mixed(
        IntStream.range(0, rows.getFirst().size())
            .<Q>mapToObj(index -> new Q.Mixed(rows.stream().map(row -> row.get(index)).toList()))
            .toList());
  }

  private static List<List<Q>> lists(List<Q> values) {
    List<List<Q>> lists = new ArrayList<>();
    for (Q value : values) {
      List<Q> items = Qs.items(value);
      if (items != null && (lists.isEmpty() || items.size() == lists.getFirst().size())) {
        lists.add(items);
      }
    }
    if (lists.isEmpty() || lists.size() < values.size()) {
      throw wrong("flip needs lists of one length");
    }
    return lists;
  }

  private static Q symbols(Q value) {
    return value instanceof Q.Mixed(List<Q> strings)
        ? Qs.symbols(strings.stream().map(Verbs::text).toList())
        : Qs.symbol(text(value));
  }

  private static String text(Q value) {
    String text = Qs.text(value);
    if (text == null) {
      throw wrong("a name is of type " + Qs.typeOf(value));
    }
    return text;
  }

  private static UsageException wrong(String problem) {
    return new UsageException("in the q text, " + problem, QText.SUPPORTED);
  }
}
