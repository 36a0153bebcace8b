package wick.server.gateway;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.Edge;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.data.WickException;
import wick.live.News;
import wick.query.BarRequest;
import wick.query.Query;
import wick.query.QuerySource;
import wick.query.Selection;
import wick.query.TableColumns;
import wick.sort.Order;
import wick.store.Snapshot;
import wick.store.Span;

/// Bars: each one that a new tick falls in, or that closes, is made again from the whole table.
final class BarFeed implements Feed {
  private static final Field CLOSED = new Field("closed", Type.BOOLEAN);

  /// Touched bars that lie far apart are made by separate queries, but by no more than about this.
  private static final int MOST_QUERIES = 16;

  /// A large load may touch more bars than can be listed in memory.
  private static final int MOST_STALE = 200_000;

  private final Following following;
  private final Query query;
  private final BarRequest request;
  private final WindowRule rule;
  private final Clock clock;
  private final FormingBars forming;

  /// The series of each bar that has to be made again, by its start.
  private final NavigableMap<Long, Set<List<String>>> stale = new TreeMap<>();

  private int staleCount;
  private @Nullable Snapshot table;
  private List<String> by = List.of();

  BarFeed(Following following, Clock clock) {
    this.following = following;
    this.query = following.query();
    this.request = requireNonNull(query.bars());
    this.rule = query.windows();
    this.clock = clock;
    this.forming = new FormingBars(rule, this::markStale);
  }

  /// With no `from`, the history is the bars that are forming by the clock.
  @Override
  public void start(Snapshot first, Resources resources, Consumer<Batch> history) {
    see(first, resources);
    long now = Times.of(clock.instant());
    Selection asked = query.selection();
    Selection anyTime = asked.with(asked.symbols(), Span.ALL);
    Feed.run(
        first,
        new Query(anyTime, query.zone(), by, null, true, List.of(), Order.SYM, Query.NO_LIMIT),
        resources,
        ticks -> eachRow(ticks, (series, time) -> forming.recall(series, time, now)));
    Span span =
        following.hasHistory() ? asked.span() : new Span(window(now).from(), asked.before());
    Feed.run(
        first,
        bars(asked.with(asked.symbols(), span), query.order()),
        resources,
        bars -> history.accept(present(bars, (_, _) -> true)));
  }

  @Override
  public void advance(
      List<News> news, Resources resources, Consumer<Batch> rows, Consumer<Batch> changed) {
    long now = Times.of(clock.instant());
    Selection asked = query.selection();
    for (News each : news) {
      see(each.table(), resources);
      for (Snapshot ticks : List.of(each.added(), each.changed())) {
        eachBar(ticks, asked, resources, (series, start) -> forming.touch(series, start, now));
      }
      if (!asked.where().isEmpty()) {
        // A row may have changed so that it no longer passes.
        Selection any =
            new Selection(
                asked.symbols(), asked.from(), asked.before(), List.of(), asked.session());
        eachBar(each.changed(), any, resources, this::markStale);
      }
    }
    forming.closeQuiet(now);
    remake(resources, rows);
  }

  private void see(Snapshot latest, Resources resources) {
    table = latest;
    by = new TableColumns(latest, resources).resolve(query, latest.definition().by()).by();
  }

  private void markStale(List<String> series, long start) {
    boolean isWanted = !following.closedOnly() || forming.isClosed(series, start);
    if (isWanted
        && stale.computeIfAbsent(start, _ -> new HashSet<>()).add(series)
        && ++staleCount > MOST_STALE) {
      throw new WickException(
          Text.format("more than %,d bars have changed at once", MOST_STALE),
          "subscribe again from the first time that is wanted");
    }
  }

  private void remake(Resources resources, Consumer<Batch> sink) {
    long gap =
        stale.isEmpty() ? 0 : stale.lastKey() / MOST_QUERIES - stale.firstKey() / MOST_QUERIES;
    for (Long next = stale.ceilingKey(Long.MIN_VALUE); next != null; ) {
      long from = next;
      long before = from;
      while (next != null && next - gap <= before) {
        before = window(next).before();
        next = stale.higherKey(next);
      }
      Feed.run(
          requireNonNull(table),
          bars(narrowed(from, before), Order.TIME),
          resources,
          bars ->
              sink.accept(
                  present(
                      bars,
                      (series, start) -> stale.getOrDefault(start, Set.of()).contains(series))));
    }
    stale.clear();
    staleCount = 0;
  }

  /// The selection, cut down to the stale bars of a span.
  private Selection narrowed(long from, long before) {
    Selection asked = query.selection();
    int symbol = by.indexOf(Names.SYM);
    List<String> symbols =
        symbol < 0
            ? asked.symbols()
            : stale.subMap(from, before).values().stream()
                .flatMap(Set::stream)
                .map(series -> series.get(symbol))
                .distinct()
                .toList();
    return asked.with(
        symbols, new Span(Math.max(from, asked.from()), Math.min(before, asked.before())));
  }

  /// A query for bars with all their columns, labelled by their start.
  private Query bars(Selection selection, Order order) {
    return new Query(
        selection,
        query.zone(),
        by,
        request.labelled(Edge.START),
        false,
        List.of(),
        order,
        Query.NO_LIMIT);
  }

  private void eachBar(
      Snapshot rows,
      Selection selection,
      Resources resources,
      BiConsumer<List<String>, Long> action) {
    if (rows.rows() > 0) {
      Feed.run(rows, bars(selection, Order.SYM), resources, bars -> eachRow(bars, action));
    }
  }

  private void eachRow(Batch rows, BiConsumer<List<String>, Long> action) {
    for (int row = 0; row < rows.rows(); row++) {
      action.accept(series(rows, row), rows.longs(Names.TIME)[row]);
    }
  }

  /// A table with no symbol has the empty one.
  private List<String> series(Batch rows, int row) {
    return by.stream()
        .map(name -> rows.schema().has(name) ? rows.text(rows.schema().indexOf(name), row) : "")
        .toList();
  }

  /// The wanted bars, with the label and the columns that were asked for.
  private Batch present(Batch bars, BiPredicate<List<String>, Long> isWanted) {
    long[] times = bars.longs(Names.TIME);
    long[] closed = new long[bars.rows()];
    boolean[] leftOut = new boolean[bars.rows()];
    for (int row = 0; row < bars.rows(); row++) {
      List<String> series = series(bars, row);
      closed[row] = forming.isClosed(series, times[row]) ? 1 : 0;
      leftOut[row] =
          !isWanted.test(series, times[row]) || (following.closedOnly() && closed[row] == 0);
      times[row] = request.label() == Edge.END ? window(times[row]).before() : times[row];
    }
    Batch all = bars.with(CLOSED, new LongColumn(closed)).without(leftOut);
    List<String> names =
        query.columns().stream()
            .map(typed -> QuerySource.find(all.schema(), typed, "--columns"))
            .distinct()
            .toList();
    return names.isEmpty() ? all : all.project(all.schema().project(names).with(CLOSED));
  }

  private Span window(long time) {
    Window window = new Window();
    rule.locate(time, window);
    return new Span(window.start(), window.end());
  }
}
