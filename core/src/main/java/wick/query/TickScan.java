package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.InOrder;
import wick.data.Names;
import wick.data.Progress;
import wick.data.Schema;
import wick.read.Replanned;
import wick.read.ScanReport;
import wick.read.Sink;
import wick.read.Source;
import wick.read.layout.Kind;
import wick.read.layout.Reading;
import wick.sort.Order;
import wick.sort.Sorter;
import wick.sort.Ties;

/// Brings the selected ticks of some files to a target: each once, with its ties in order.
///
/// The first pass takes the files not to overlap, as is usual, and notes each one's spans. If they
/// do overlap, a second pass sets the rows in the overlaps aside, and sorts and compares them.
public final class TickScan implements AutoCloseable {
  private final Source source;
  private final Query query;
  private final ReadPolicy policy;
  private final Progress progress;
  private final BitSet seenSymbols = new BitSet();
  private final LongAdder repeats = new LongAdder();
  private @Nullable ScanReport report;

  public TickScan(Source source, Query query, ReadPolicy policy, Progress progress) {
    this.source = source;
    this.query = query;
    this.policy = policy;
    this.progress = progress;
  }

  /// What a query wants done to each file's rows before their times are tested.
  @FunctionalInterface
  public interface Preparation {
    Preparation NONE = (_, _) -> {};

    void prepare(int file, Batch batch);
  }

  /// Returns a finished target, whose batches had at least `columns`. Earlier ones are closed.
  public <T extends Target> T run(
      List<String> columns, Preparation preparation, Supplier<T> targets) {
    List<String> needed = new ArrayList<>(List.of(Names.TIME, Names.SYM));
    needed.addAll(columns);
    query.selection().where().forEach(condition -> needed.add(condition.column()));
    while (true) {
      try {
        return attempt(
            source.schema().project(needed.stream().distinct().toList()), preparation, targets);
      } catch (Replanned e) {
        // The source has corrected its plan, so go again.
      }
    }
  }

  private <T extends Target> T attempt(
      Schema columns, Preparation preparation, Supplier<T> targets) {
    List<Queue<long[]>> spans = new ArrayList<>();
    source.readings().forEach(_ -> spans.add(new ConcurrentLinkedQueue<>()));
    T target = targets.get();
    try {
      T hopeful = target;
      scan(target, _ -> columns, preparation, () -> new FirstPass(hopeful.lane(), spans));
      Views views = new Views(source, query.by());
      Overlaps overlaps =
          new Overlaps(spans, views::of, policy.append() ? (_, _, _) -> {} : views::check);
      if (!overlaps.isEmpty()) {
        target.close();
        target = targets.get();
        secondPass(columns, preparation, overlaps, target);
      }
      return target;
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
  }

  private void scan(
      Target target, IntFunction<Schema> columns, Preparation preparation, Supplier<Sink> sinks) {
    Schema schema = source.schema();
    close();
    report =
        source.scan(
            columns,
            policy.skipBadRows(),
            target.needsWholeFiles(),
            progress,
            () -> new Selecting(schema, preparation, sinks.get()));
  }

  private void secondPass(
      Schema columns, Preparation preparation, Overlaps overlaps, Target target) {
    int[] ranks = fileRanks();
    // Rows are compared in every column, so the files that overlap are read whole.
    boolean keepsAll = policy.append() || target.takesRepeats();
    Schema wide = keepsAll ? columns : source.schema();
    Batch template = Batch.empty(wide.with(Ties.COLUMN), source.symbols());

    try (Sorter aside =
        new Sorter(template, Ties.key(Order.SYM), Query.NO_LIMIT, source.resources())) {
      scan(
          target,
          file -> overlaps.involves(file) ? wide : columns,
          preparation,
          () -> new SecondPass(target.lane(), aside.lane(), overlaps, ranks));
      Repeats rule = repeatRule(wide);
      repeats.reset();
      Target.Lane lane = target.lane();
      try (InOrder<Batch> batches =
          InOrder.map(
              aside.sorted(),
              source.resources().threads(),
              batch -> keepsAll ? batch : withoutRepeats(batch, rule))) {
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
          lane.add(batch, 0); // No tie spans two of these batches, or reaches outside them.
        }
      }
      lane.finish();
    }
  }

  private Repeats repeatRule(Schema all) {
    boolean keyed = source.readings().getFirst().kind() == Kind.BARS;
    Predicate<String> inFiles =
        name -> source.readings().stream().anyMatch(reading -> reading.has(name));
    List<String> identity =
        all.names().stream()
            .filter(name -> query.by().contains(name) || (!keyed && inFiles.test(name)))
            .toList();
    return new Repeats(all.project(identity), keyed);
  }

  private Batch withoutRepeats(Batch batch, Repeats rule) {
    Batch kept = rule.drop(batch);
    repeats.add(batch.rows() - kept.rows());
    return kept;
  }

  /// Files go by their earliest tick, and then by name.
  private int[] fileRanks() {
    List<Reading> readings = source.readings();
    long[] earliest = IntStream.range(0, readings.size()).mapToLong(report()::earliest).toArray();
    List<Integer> files =
        IntStream.range(0, readings.size())
            .boxed()
            .sorted(
                Comparator.<Integer>comparingLong(file -> earliest[file])
                    .thenComparing(file -> readings.get(file).input().name()))
            .toList();
    int[] ranks = new int[files.size()];
    for (int rank = 0; rank < ranks.length; rank++) {
      ranks[files.get(rank)] = rank;
    }
    return ranks;
  }

  public ScanReport report() {
    return requireNonNull(report);
  }

  /// How many rows were left out because another file had them.
  public long repeats() {
    return repeats.sum();
  }

  /// Every symbol in the files, if the query names any.
  List<String> seenSymbols() {
    return seenSymbols.stream().mapToObj(source.symbols()::text).toList();
  }

  @Override
  public void close() {
    if (report != null) {
      report.close();
    }
  }

  /// Passes on the rows that the query selects.
  private final class Selecting implements Sink {
    private final BitSet seen = new BitSet();
    private final List<RowTest> valueTests;
    private final List<RowTest> timeTests = Filters.ofTimes(query.selection());
    private final Preparation preparation;
    private final Sink next;

    Selecting(Schema schema, Preparation preparation, Sink next) {
      this.valueTests =
          Filters.ofValues(query.selection(), schema, source.symbols(), query.zone(), seen);
      this.preparation = preparation;
      this.next = next;
    }

    @Override
    public void accept(int file, int order, Batch batch) {
      Batch matching = RowTest.filter(batch, valueTests);
      preparation.prepare(file, matching);
      Batch selected = RowTest.filter(matching, timeTests);
      next.accept(file, order, query.bars() == null ? selected : Locality.improve(selected));
    }

    @Override
    public void finish() {
      next.finish();
      synchronized (seenSymbols) {
        seenSymbols.or(seen);
      }
    }
  }
}
