package wick;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static wick.testing.Seeds.pick;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wick.TableModel.Row;
import wick.bars.Fill;
import wick.bars.Session;
import wick.change.LoadOptions;
import wick.change.Settings;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Interval;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Times;
import wick.data.Type;
import wick.data.WickException;
import wick.data.Zone;
import wick.query.Answer;
import wick.query.BarRequest;
import wick.query.Condition;
import wick.query.FileQueries;
import wick.query.Query;
import wick.query.ReadPolicy;
import wick.query.Selection;
import wick.read.Source;
import wick.read.layout.Hints;
import wick.sort.Order;
import wick.store.AsOf;
import wick.store.Partitioning;
import wick.store.SimulatedDisk;
import wick.store.Version;
import wick.testing.Seeds;
import wick.testing.Values;
import wick.write.Format;
import wick.write.Output;

/// Random changes and failures, on a store and on a plain list. Queries of the table must give what
/// the list's rows give as a file.
class StoreModelTest {
  private static final Instant CENTRE = Instant.parse("2023-12-31T23:00:00Z");
  private static final List<String> SYMBOLS = List.of("A", "A", "A", "B", "EUR/USD", "0700");

  private int answersFromSummaries;

  @Test
  void aTableIsWhatItsChangesMakeOfAList() {
    Seeds.each(
        40,
        random -> {
          Resources resources =
              new Resources(
                  pick(random, 1, 2, 3),
                  pick(random, 301, 2_000, 1 << 17),
                  pick(random, 20_000L, 200_000L, 1L << 26, 1L << 26));
          try (TestStore store = new TestStore(resources)) {
            Trial trial = new Trial(random, store);
            for (int step = 0; step < 12; step++) {
              trial.change();
              trial.check();
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    assumeTrue(Integer.getInteger("wick.seed") == null);
    assertThat(answersFromSummaries).isGreaterThan(50);
  }

  private final class Trial {
    private final Random random;
    private final TestStore store;
    private final TableModel model;
    private final List<Row> given = new ArrayList<>();

    /// The rows at each version.
    private final List<List<Row>> versions = new ArrayList<>(List.of(List.of()));

    private final List<Integer> undoable = new ArrayList<>();

    Trial(Random random, TestStore store) {
      this.random = random;
      this.store = store;
      this.model = new TableModel(random.nextInt(3) == 0);
      Schema columns =
          Schema.of(
              new Field("time", Type.TIME),
              new Field("sym", Type.SYMBOL),
              new Field("venue", Type.TEXT),
              new Field("price", Type.DOUBLE),
              new Field("size", Type.DOUBLE),
              new Field("id", Type.INTEGER),
              new Field("note", Type.TEXT));
      store.table().create(columns, settings(model.keyed ? List.of("id") : null));
      versions.add(List.of());
    }

    /// A tag would be part of the key, so only a table without one has any.
    private Settings settings(List<String> key) {
      List<String> tags = model.keyed || random.nextBoolean() ? List.of() : List.of("venue");
      return new Settings(
          null,
          null,
          null,
          tags,
          null,
          Partitioning.parse(pick(random, "month", "date", "year", "none", "sym")),
          key,
          false,
          null,
          null,
          null);
    }

    void change() throws IOException {
      switch (versions.size() < 3 ? 0 : random.nextInt(12)) {
        case 0, 1, 2, 3, 4 -> load();
        case 5, 6 -> delete();
        case 7 -> attempt(() -> store.table().compact(random.nextBoolean()), () -> {});
        case 8 -> attempt(() -> store.table().set(settings(null)), () -> {});
        case 9 -> dropAndRestore();
        default -> restore();
      }
    }

    private void load() throws IOException {
      LoadOptions.Mode mode =
          pick(
              random,
              LoadOptions.Mode.MERGE,
              LoadOptions.Mode.MERGE,
              model.keyed ? LoadOptions.Mode.MERGE : LoadOptions.Mode.APPEND,
              LoadOptions.Mode.REPLACE);
      List<List<Row>> files = new ArrayList<>();
      List<String> names = new ArrayList<>();
      for (int count = pick(random, 1, 1, 2, 3); count > 0; count--) {
        List<Row> rows = rows();
        int order = random.nextInt(3);
        if (order > 0 || rows.size() < 60) {
          rows.sort(Comparator.comparing(Row::time));
        }
        boolean newestFirst =
            order == 2
                && rows.stream()
                        .filter(row -> row.sym().equals("A"))
                        .map(Row::time)
                        .distinct()
                        .count()
                    > 20;
        files.add(rows);
        names.add(store.file(TableModel.csv(newestFirst ? rows.reversed() : rows)));
      }
      attempt(
          () -> store.table().load(names, LoadOptions.DEFAULT.withMode(mode)),
          () -> model.load(files, mode));
    }

    /// Bursts of ticks about a new year, with many ties, and some rows that were given before.
    private List<Row> rows() {
      List<Row> rows = new ArrayList<>();
      long grain =
          pick(random, 1L, 1_000L, 1_000_000L, 1_000_000_000L, 1_000_000_000L, 20_000_000_000L);
      Instant start =
          CENTRE.plusSeconds(random.nextLong(-1, 4) * pick(random, 60L, 3_540L, 86_400L));
      long reach = pick(random, 100L, 200L, 9_000L, 200_000L) * Times.SECOND;
      for (int count = pick(random, 3, 80, 400); rows.size() < count; ) {
        Instant time = start.plusNanos(random.nextLong(reach) / grain * grain);
        Row fresh =
            new Row(
                time,
                SYMBOLS.get(random.nextInt(SYMBOLS.size())),
                pick(random, "X", "X", "Y"),
                number(),
                number(),
                random.nextInt(3),
                pick(random, "x", "a longer note", "é"));
        rows.add(fresh);
        given.add(fresh);
        if (random.nextInt(4) == 0) {
          rows.add(given.get(random.nextInt(given.size())));
        }
      }
      return rows;
    }

    private Double number() {
      return switch (random.nextInt(60)) {
        case 0 -> null;
        case 1 -> pick(random, 1e-17, 123456789012345e6, -2.5);
        default -> random.nextInt(1, 2_000) / 100.0;
      };
    }

    private void delete() {
      String symbol = pick(random, null, "A", "B");
      Instant from = instant();
      Instant before = from.plusSeconds(pick(random, 30L, 4_000L, 10_000_000L));
      boolean filtered = random.nextBoolean();
      Request request = store.table().ticks().from(from.toString()).before(before.toString());
      if (symbol != null && model.sorted().stream().noneMatch(row -> row.sym().equals(symbol))) {
        return;
      }
      Selection selection =
          (symbol == null ? request : request.symbols(symbol))
              .where(filtered ? "id=1" : "id>=0")
              .selection();
      Selection asked =
          filtered
              ? selection
              : new Selection(
                  selection.symbols(), selection.from(), selection.before(), List.of(), null);
      attempt(
          () -> store.table().delete(asked, Zone.UTC),
          () ->
              model.delete(row ->
                  (symbol == null || row.sym().equals(symbol))
                      && !row.time().isBefore(from)
                      && row.time().isBefore(before)
                      && (!filtered || row.id() == 1)));
    }

    private Instant instant() {
      return given
          .get(random.nextInt(given.size()))
          .time()
          .truncatedTo(pick(random, ChronoUnit.NANOS, ChronoUnit.MINUTES, ChronoUnit.HOURS));
    }

    private void dropAndRestore() {
      store.table().drop();
      assertThat(store.table().folder()).doesNotExist();
      versions.add(null);
      store.table().restore();
      versions.add(model.sorted());
    }

    private void restore() {
      if (undoable.isEmpty()) {
        return;
      }
      Collections.shuffle(undoable, random);
      int version = undoable.removeLast();
      List<Row> before = versions.get(version - 1);
      List<Row> expected = model.undone(before, versions.get(version));
      boolean untouchedSince = versions.get(version).equals(model.sorted());
      attempt(
          () -> store.table().restore(version),
          () -> {
            // Only with no write between is there one right order of ties.
            Map<List<Object>, Row> byValues = new HashMap<>();
            expected.forEach(row -> byValues.put(row.values(), row));
            List<List<Object>> actual = TestStore.rows(store.table().ticks());
            assertThat(counts(actual))
                .isEqualTo(counts(expected.stream().map(Row::values).toList()));
            model.set(untouchedSince ? before : actual.stream().map(byValues::get).toList());
          });
    }

    private static Map<List<Object>, Long> counts(List<List<Object>> rows) {
      return rows.stream().collect(groupingBy(row -> row, Collectors.counting()));
    }

    /// Makes a change that the disk may cut short, and has the model follow if it was committed.
    private void attempt(Runnable change, Runnable onModel) {
      SimulatedDisk.Failure failure = pick(random, SimulatedDisk.Failure.values());
      store.disk.failAfter(
          random.nextInt(4) == 0 ? random.nextInt(pick(random, 10, 40, 200)) : Long.MAX_VALUE,
          failure);
      boolean returned = false;
      try {
        change.run();
        returned = true;
      } catch (SimulatedDisk.PowerCut | WickException e) {
        if (!store.disk.hasFailed() && !String.valueOf(e.getMessage()).contains("two views")) {
          throw e;
        }
      }
      restart(failure);
      List<Version> history = store.table().history();
      boolean committed = history.size() == versions.size();
      if (committed || returned) {
        onModel.run();
      }
      if (committed) {
        if (!versions.getLast().equals(model.sorted())) {
          undoable.add(versions.size());
        }
        versions.add(model.sorted());
      }
    }

    private void restart(SimulatedDisk.Failure failure) {
      try {
        if (failure == SimulatedDisk.Failure.POWER_CUT && random.nextBoolean()) {
          store.disk.reboot(() -> random.nextInt(4) > 0);
        }
        store.disk.recover();
        store.reopen();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void check() throws IOException {
      Values.assertSame(
          TestStore.rows(store.table().ticks()), model.sorted().stream().map(Row::values).toList());
      assertThat(store.table().verify()).isEmpty();
      int version = random.nextInt(1, versions.size());
      if (versions.get(version) != null) {
        Values.assertSame(
            TestStore.rows(store.table().ticks().asOf(version)),
            versions.get(version).stream().map(Row::values).toList());
      }
      if (model.sorted().size() > 30) {
        String file = store.file(TableModel.csv(model.sorted()));
        for (int count = 0; count < 5; count++) {
          compare(query(), file);
        }
      }
    }

    private Query query() {
      Zone zone =
          Zone.of(ZoneId.of(pick(random, "UTC", "UTC", "America/New_York", "Asia/Kathmandu")));
      List<Row> rows = model.sorted();
      long from = random.nextBoolean() ? Long.MIN_VALUE : Times.of(instant());
      long before = random.nextBoolean() ? Long.MAX_VALUE : Math.max(from, Times.of(instant()));
      Session session =
          random.nextInt(5) > 0
              ? null
              : Session.parse(pick(random, "18:00-23:01", "23:00:30-05:00"), zone);
      List<Condition> where =
          Stream.of(pick(random, null, null, null, "venue=Y", "size>5", "sym!=B"))
              .filter(Objects::nonNull)
              .map(Condition::parse)
              .toList();
      Selection selection =
          new Selection(
              random.nextInt(3) > 0
                  ? List.of()
                  : List.of(rows.getFirst().sym(), rows.getLast().sym()),
              from,
              before,
              where,
              session);
      List<String> by =
          pick(
              random,
              List.of(),
              List.of(),
              List.of("venue"),
              List.of("venue", "sym"),
              List.of("id"));
      Order order = pick(random, Order.values());
      long limit = pick(random, Query.NO_LIMIT, Query.NO_LIMIT, 7L);
      if (random.nextInt(3) == 0) {
        boolean last = random.nextBoolean();
        return new Query(selection, zone, by, null, last, List.of(), order, limit);
      }
      Interval every =
          Interval.parse(pick(random, "20s", "1m", "7m", "1h", "4h", "1d", "1w", "1mo"));
      BarRequest bars =
          new BarRequest(
              every,
              session == null ? pick(random, 0L, 0L, 17 * Times.HOUR, 30 * Times.SECOND) : 0,
              pick(random, Edge.values()),
              pick(random, Fill.NONE, Fill.NONE, Fill.PREVIOUS),
              null,
              null);
      return new Query(selection, zone, by, bars, false, List.of(), order, limit);
    }

    private void compare(Query query, String file) {
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      try (Source source =
              Source.open(
                  List.of(file),
                  Hints.NONE,
                  InputStream.nullInputStream(),
                  Resources.ofThreads(1));
          Answer answer = FileQueries.answer(source, query, ReadPolicy.STRICT, Progress.NONE)) {
        new Output(Format.CSV, query.zone(), 1).write(answer.rows(), expected, _ -> {});
      }
      try (Result result = store.table().query(query, AsOf.LATEST)) {
        ByteArrayOutputStream actual = new ByteArrayOutputStream();
        result.writeTo(actual, Format.CSV);
        assertThat(actual.toString(UTF_8)).as("%s", query).isEqualTo(expected.toString(UTF_8));
        answersFromSummaries += result.explain().contains("summaries") ? 1 : 0;
      }
    }
  }
}
