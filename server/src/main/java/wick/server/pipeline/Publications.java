package wick.server.pipeline;

import java.io.InputStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.live.Live;
import wick.live.Rule;
import wick.live.Write;
import wick.read.Feed;
import wick.read.archive.Input;
import wick.read.layout.Hints;
import wick.server.auth.Denial;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// Takes published rows into tables that exist, by the live path. Thread-safe.
public final class Publications {
  private final Clock clock;
  private final Live live;
  private final Pipelines pipelines;

  /// How rows reach one table.
  ///
  /// @param time the column that comes first in a write
  private record Target(PublishForm form, String time) {}

  public Publications(Clock clock, Live live, Pipelines pipelines) {
    this.clock = clock;
    this.live = live;
    this.pipelines = pipelines;
  }

  /// What to send, where with `stamp` the server gives each row the present time.
  public PublishForm formOf(TableName table, boolean stamp) {
    return target(table, stamp).form();
  }

  /// Stores all the rows or none, as one file, and returns how many it has, repeats included.
  public long publish(TableName table, InputStream csv, Hints hints, boolean stamp) {
    Target target = target(table, stamp);
    Batch rows = readWhole(csv, target.form(), hints);
    if (rows == null) {
      return 0;
    }
    checkCopies(rows);

    Batch timed = timeFirst(rows, target.time(), stamp ? LongColumn.NULL : today());
    Write write = new Write(table, timed, stamp ? Rule.APPEND : Rule.FILE);
    return live.write(List.of(write)).accepted();
  }

  /// The write that adds rows of [#formOf] a table, as a tickerplant does: repeats are kept.
  public Write appending(TableName table, Batch rows) {
    return new Write(table, timeFirst(rows, target(table, false).time(), today()), Rule.APPEND);
  }

  private long today() {
    return Math.floorDiv(Times.of(clock.instant()), Times.DAY) * Times.DAY;
  }

  private static @Nullable Batch readWhole(InputStream csv, PublishForm form, Hints hints) {
    List<Batch> whole = new ArrayList<>(1);
    new Feed(Input.standingFor("body"), form.declared(Write.COPY), hints, null)
        .read(
            csv,
            false,
            rows -> {
              if (whole.isEmpty()) {
                whole.add(rows.emptyCopy());
              }
              whole.getFirst().append(rows, 0, rows.rows());
            });
    return whole.isEmpty() ? null : whole.getFirst();
  }

  private Target target(TableName name, boolean stamp) {
    TableDefinition definition = definition(name);
    TableForm stored = definition.form();
    PipelineTable piped = pipelines.find(name);
    Schema columns = piped == null ? stored.stored() : piped.schema().published();
    String time = stored.time();
    if (time == null) {
      throw new WickException(
          name + " is a reference table, and takes no live rows", "use wick load");
    }
    boolean timed = columns.has(time);
    if (stamp && !timed) {
      throw new UsageException(
          "the table " + name + " takes no times, so none can be stamped",
          "leave out --stamp-time");
    }
    List<Field> sent =
        columns.fields().stream().filter(field -> !stamp || !field.name().equals(time)).toList();
    List<String> needed =
        sent.stream()
            .map(Field::name)
            .filter(column -> column.equals(time) || column.equals(stored.symbol()))
            .toList();
    // A row that comes again gets another stamp or, past midnight, another date of arrival.
    boolean ownTimes = timed && !stamp;
    PublishForm form =
        new PublishForm(
            sent,
            ownTimes ? time : null,
            needed,
            roles(stored, new Schema(sent)),
            ownTimes && !definition.append(),
            piped != null && piped.pipeline().holds() ? piped.pipeline().name() : null);
    return new Target(form, time);
  }

  private static Map<String, String> roles(TableForm form, Schema sent) {
    Map<String, String> roles = new TreeMap<>();
    BiConsumer<String, @Nullable String> add =
        (role, column) -> {
          if (column != null && sent.has(column)) {
            roles.put(role, column);
          }
        };
    add.accept(Names.TIME, form.time());
    add.accept(Names.SYM, form.symbol());
    add.accept(Names.PRICE, form.price());
    add.accept(Names.SIZE, form.size());
    return roles;
  }

  /// A pipeline's table that was dropped is made again.
  private TableDefinition definition(TableName name) {
    PipelineTable piped = pipelines.find(name);
    if (piped != null && live.definition(name) == null) {
      Declarations.declare(live, piped);
    }
    TableDefinition definition = live.definition(name);
    if (definition == null) {
      throw new Denial(
          Denial.Kind.NOT_FOUND,
          "there is no table " + Text.quote(name.toString()),
          "check its name with wick pipeline or wick table list, or make it with wick table create");
    }
    return definition;
  }

  private static void checkCopies(Batch rows) {
    String name = Write.COPY.name();
    if (rows.schema().has(name)
        && Arrays.stream(rows.longs(name), 0, rows.rows())
            .anyMatch(copy -> copy < 1 || copy > Integer.MAX_VALUE)) {
      throw new WickException(
          "a row's " + name + " is not a count from 1", "correct it, or leave the column out");
    }
  }

  /// Rows that have no times all get `otherwise`.
  private static Batch timeFirst(Batch rows, String time, long otherwise) {
    Field first = new Field(time, Type.TIME);
    Batch timed = rows;
    if (!rows.schema().has(time)) {
      long[] times = new long[rows.rows()];
      Arrays.fill(times, otherwise);
      timed = rows.with(first, new LongColumn(times));
    }
    Schema order = Schema.of(first);
    for (Field field : rows.schema().fields()) {
      order = order.with(field);
    }
    return timed.project(order);
  }
}
