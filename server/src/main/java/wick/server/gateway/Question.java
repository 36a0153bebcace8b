package wick.server.gateway;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.Fill;
import wick.bars.Statistic;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;
import wick.options.Values;
import wick.query.Answer;
import wick.query.BarRequest;
import wick.query.Condition;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TableColumns;
import wick.query.TableQueries;
import wick.sort.Order;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.TableForm;

/// A call of getTicks or getStats as a query, and what Refinery then does to its rows.
record Question(Snapshot table, Query query, Finish finish) {
  static Question ofTicks(Keys keys, Snapshot table) {
    TableForm form = table.form();
    List<String> ids = id(keys, form);
    List<String> asked = columns(keys, "columns", form);
    List<String> leading = form.time() == null ? ids : joined(ids, List.of(Names.TIME));
    List<String> shown = joined(leading, asked.isEmpty() ? form.shown().names() : asked);
    List<String> sortBy = columns(keys, "sortCols", form);
    if (!shown.containsAll(sortBy)) {
      throw new UsageException("sortCols has a column that columns leaves out", "add it there");
    }
    boolean bySymbol =
        sortBy.equals(List.of(Names.SYM)) || sortBy.equals(List.of(Names.SYM, Names.TIME));
    boolean byTime =
        sortBy.equals(List.of(Names.TIME)) || sortBy.equals(List.of(Names.TIME, Names.SYM));
    Finish finish = Finish.read(keys, ids, shown, bySymbol || byTime ? List.of() : sortBy);
    Order order = bySymbol ? Order.SYM : Order.TIME;
    return of(keys, table, List.of(), null, shown, order, finish);
  }

  static Question ofStats(Keys keys, Snapshot table) {
    TableForm form = table.form();
    List<String> ids = id(keys, form);
    // Two exchanges' views of one symbol stay apart, as they do in bars.
    List<String> views = ids.contains(Names.SYM) ? joined(ids, table.definition().by()) : ids;
    List<String> groups = joined(views, columns(keys, "byCol", form));
    List<Statistic> statistics = Analytics.read(keys, form);
    List<String> leading = joined(joined(ids, List.of(Names.TIME)), groups);
    List<String> all = joined(leading, statistics.stream().map(Statistic::name).toList());
    List<String> asked = results(keys, "columns", all, form);
    List<String> shown = asked.isEmpty() ? all : joined(leading, asked);
    for (Statistic statistic : statistics) {
      if (statistic.name().equals(form.time()) || statistic.name().equals(form.symbol())) {
        throw new UsageException(
            "a result cannot be called " + Text.quote(statistic.name()), "give it another name");
      }
    }
    List<String> sortBy = results(keys, "sortCols", shown, form);
    boolean byTime = sortBy.equals(List.of(Names.TIME));
    Finish finish = Finish.read(keys, groups, shown, byTime ? List.of() : sortBy);
    BarRequest bars =
        BarRequest.of(
            Analytics.every(keys), finish.filling() == null ? Fill.NONE : Fill.NULL, statistics);
    return of(keys, table, groups, bars, List.of(), byTime ? Order.TIME : Order.SYM, finish);
  }

  private static Question of(
      Keys keys,
      Snapshot table,
      List<String> by,
      @Nullable BarRequest bars,
      List<String> columns,
      Order order,
      Finish finish) {
    Zone both = keys.value("timeZone", Values::zone, Zone.UTC);
    Selection selection =
        selection(keys, table.form(), keys.value("inputTimeZone", Values::zone, both));
    Zone output = keys.value("outputTimeZone", Values::zone, both);
    long limit = finish.sortBy().isEmpty() ? finish.limit() : Query.NO_LIMIT;
    return new Question(
        table, new Query(selection, output, by, bars, false, columns, order, limit), finish);
  }

  private static Selection selection(Keys keys, TableForm form, Zone zone) {
    // A reference table has no dates to ask for.
    boolean undated =
        form.time() == null
            && Stream.of("startDate", "endDate", "startTime", "endTime").noneMatch(keys::isGiven);
    Period period = undated ? Period.ALL : Period.read(keys, zone);
    List<Condition> where = new ArrayList<>(FilterKey.read(keys, form, zone));
    List<String> id = id(keys, form);
    List<String> ids = keys.all("idList");
    if (id.isEmpty() && !ids.isEmpty()) {
      throw new UsageException("the table has no id column for idList", "name one with idCol");
    }
    if (!id.isEmpty() && keys.raw("idList") == null) {
      throw Keys.missing("idList");
    }
    boolean areSymbols = id.contains(Names.SYM);
    if (!areSymbols && !ids.isEmpty()) {
      where.add(new Condition(id.getFirst(), Condition.Operator.EQUAL, ids));
    }
    Span span = period.span();
    return new Selection(
        areSymbols ? ids : List.of(), span.from(), span.before(), where, period.hours());
  }

  /// The id column, unless the table has none.
  private static List<String> id(Keys keys, TableForm form) {
    String other = keys.text("idCol");
    if (other != null) {
      return List.of(TableColumns.find(form, other, "idCol"));
    }
    return form.symbol() == null ? List.of() : List.of(Names.SYM);
  }

  private static List<String> columns(Keys keys, String key, TableForm form) {
    return keys.all(key).stream().map(typed -> TableColumns.find(form, typed, key)).toList();
  }

  private static List<String> results(Keys keys, String key, List<String> known, TableForm form) {
    List<String> names = keys.all(key).stream().map(form::viewName).toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new UsageException(
            "the result has no column " + Text.quote(name) + " for " + key,
            "try " + Text.nearest(name, known, 1).getFirst());
      }
    }
    return names;
  }

  private static List<String> joined(List<String> first, List<String> rest) {
    return Stream.concat(first.stream(), rest.stream()).distinct().toList();
  }

  Answer answer(Resources resources) {
    Answer found = TableQueries.answerOrEmpty(table, query, resources);
    return new Answer(
        finish.apply(found.rows(), table.form(), resources),
        found.roughRows(),
        found.notes(),
        null,
        found.explanation(),
        found.release());
  }
}
