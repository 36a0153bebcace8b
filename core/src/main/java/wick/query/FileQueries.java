package wick.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wick.bars.Session;
import wick.bars.WindowRule;
import wick.data.Names;
import wick.data.Progress;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.read.Source;
import wick.read.layout.Decision;
import wick.read.layout.Reading;

/// Answers a query from files.
public final class FileQueries {
  private static final int NAMES_IN_A_NOTE = 3;

  private final Source source;
  private final Query query;
  private final TickScan scan;
  private final List<String> notes = new ArrayList<>();

  private FileQueries(Source source, Query query, ReadPolicy policy, Progress progress) {
    this.source = source;
    this.query = query;
    this.scan = new TickScan(source, query, policy, progress);
  }

  /// Reads all of `source`, which serves one query and stays open while the answer is in use.
  public static Answer answer(Source source, Query query, ReadPolicy policy, Progress progress) {
    refuseMixedKinds(source.readings());
    FileQueries queries =
        new FileQueries(source, withColumnsFound(source, query), policy, progress);
    try {
      queries.noteFiles("side file", source.skipped());
      queries.noteFiles("empty file", source.blank());
      BarRequest bars = query.bars();
      return bars == null ? queries.ticks() : queries.bars(bars, false);
    } catch (RuntimeException e) {
      queries.scan.close();
      throw e;
    }
  }

  private static void refuseMixedKinds(List<Reading> readings) {
    // A feed of both trades and quotes may show only one of them in a file's first rows.
    if (readings.stream().allMatch(reading -> reading.has(Names.PRICE) && reading.has(Names.BID))) {
      return;
    }
    Reading first = readings.getFirst();
    for (Reading other : readings) {
      if (other.kind() != first.kind()) {
        throw new WickException(
            Text.format(
                "%s holds %s, but %s holds %s",
                first.input().name(), first.kind(), other.input().name(), other.kind()),
            "give files of one kind at a time, with a glob such as 'data/*trades*'");
      }
    }
  }

  /// The query with each column under the name that the source has for it.
  private static Query withColumnsFound(Source source, Query query) {
    List<String> by =
        query.by().stream().map(typed -> Columns.find(source, typed, "--by")).distinct().toList();
    for (String column : by) {
      if (column.equals(Names.TIME)) {
        throw new UsageException("--by cannot take the time", "use --every to group by time");
      }
      if (query.bars() != null) {
        source.require(column, Type.SYMBOL);
      }
    }
    Selection asked = query.selection();
    List<Condition> where =
        asked.where().stream()
            .map(test ->
                new Condition(
                    Columns.find(source, test.column(), "--where"), test.operator(), test.values()))
            .toList();
    for (Condition test : where) {
      // Only the first rows say that a column holds numbers, so a word may well match a later one.
      if (test.isAboutText() && source.isGuessedNumeric(test.column())) {
        source.require(test.column(), Type.TEXT);
      }
    }
    Selection selection =
        new Selection(asked.symbols(), asked.from(), asked.before(), where, asked.session());
    return new Query(
        selection,
        query.zone(),
        by.isEmpty() ? List.of(Names.SYM) : by,
        query.bars(),
        query.columns(),
        query.order(),
        query.limit());
  }

  private Answer ticks() {
    List<String> columns =
        query.columns().isEmpty()
            ? source.schema().names()
            : query.columns().stream()
                .map(typed -> Columns.find(source, typed, "--columns"))
                .distinct()
                .toList();
    if (query.columns().isEmpty()) {
      source.readings().stream()
          .flatMap(reading -> reading.decisions().stream())
          .filter(decision -> decision.choice().equals(Decision.UNREADABLE))
          .distinct()
          .forEach(decision ->
              notes.add("Left out " + decision.topic() + ": " + decision.reason() + "."));
    }
    List<String> read = Stream.concat(columns.stream(), query.by().stream()).toList();
    TickTarget target = scan.run(read, (_, _) -> {}, () -> new TickTarget(source, columns, query));
    return finish(target, target::ticks, target.rows());
  }

  private Answer bars(BarRequest request, boolean tradesSeen) {
    BarInputs inputs = BarInputs.choose(source, request, tradesSeen);
    Schema all = BarTarget.schema(query.by(), inputs, source.symbols());
    if (Set.copyOf(all.names()).size() < all.size()
        || !Collections.disjoint(query.by(), inputs.columns())) {
      throw new UsageException(
          "--by cannot take a price, a size or a column that bars have", "group by other columns");
    }
    Schema shown =
        query.columns().isEmpty()
            ? all
            : all.project(
                query.columns().stream()
                    .map(typed -> Columns.find(all, typed, "--columns"))
                    .distinct()
                    .toList());
    Session session = query.selection().session();
    WindowRule rule =
        session == null
            ? WindowRule.of(request.every(), query.zone(), request.offsetNanos())
            : session.windows(request.every());
    // Bids were chosen because the first rows have no trades, so see whether the rest have any.
    boolean watchForTrades =
        request.price() == null
            && inputs.prices().contains(Names.BID)
            && source.readings().stream().allMatch(reading -> reading.has(Names.PRICE));
    List<String> read = new ArrayList<>(inputs.columns());
    read.addAll(query.by());
    read.addAll(watchForTrades ? List.of(Names.PRICE) : List.of());
    TickScan.Preparation preparation =
        inputs.rollsUp() ? new RollUp(source.readings(), rule, query) : (_, _) -> {};
    BarTarget target =
        scan.run(read, preparation, () -> new BarTarget(source, query, inputs, rule));
    if (watchForTrades && target.tradesSeen()) {
      target.close();
      return bars(request, true);
    }
    if (target.unpriced() > 0 && !inputs.rollsUp()) {
      notes.add(
          Text.count(target.unpriced(), "row")
              + " had no "
              + inputs.prices().getFirst()
              + ", and added nothing.");
    }
    return finish(target, () -> target.bars(shown), target.roughRows());
  }

  private Answer finish(Target target, Supplier<Rows> result, long roughRows) {
    try {
      checkSymbols();
      if (scan.repeats() > 0) {
        notes.add(
            "Left out "
                + Text.count(scan.repeats(), "row")
                + " that another file also has; --append keeps them.");
      }
      Rows rows = result.get();
      Rows limited =
          query.limit() == Query.NO_LIMIT
              ? rows
              : new FirstRows(rows, query.limit(), source.resources().threads());
      return new Answer(limited, Math.min(roughRows, query.limit()), notes, scan.report());
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
  }

  /// A symbol that is nowhere is an error if no other was found, and otherwise a note.
  private void checkSymbols() {
    Set<String> seen = new HashSet<>(scan.seenSymbols());
    List<String> asked = query.selection().symbols();
    for (String symbol : asked) {
      if (!seen.contains(symbol)) {
        String nearest =
            Text.nearest(symbol, seen, NAMES_IN_A_NOTE).stream()
                .map(Text::quote)
                .collect(joining(", "));
        if (Collections.disjoint(asked, seen)) {
          throw new WickException(
              "no tick has the symbol " + Text.quote(symbol),
              seen.isEmpty()
                  ? "check the input, which has no ticks"
                  : "use the nearest that there is: " + nearest);
        }
        notes.add("No tick has the symbol " + Text.quote(symbol) + ". Nearest: " + nearest + ".");
      }
    }
  }

  private void noteFiles(String kind, List<String> names) {
    if (!names.isEmpty()) {
      String first = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_IN_A_NOTE)));
      notes.add(
          "Skipped "
              + Text.count(names.size(), kind)
              + ": "
              + first
              + (names.size() > NAMES_IN_A_NOTE ? " and others." : "."));
    }
  }
}
