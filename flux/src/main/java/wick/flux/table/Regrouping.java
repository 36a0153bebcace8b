package wick.flux.table;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Spill;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.value.FluxType;

/// Collects rows under their keys, for a function after which tables may have equal keys.
///
/// Tables come out in the order in which their keys first came, and rows in the order added. A
/// merged table has the columns of all its parts.
public final class Regrouping {
  private static final int GROUP_BYTES = 1_000;
  private static final int PIECE_BYTES = 500;

  /// How many times the limit on memory the temporary file may take.
  private static final int DISK_PER_MEMORY = 16;

  private final Allowance allowance;
  private final Allowance.Hold hold;
  private final Map<Map<String, @Nullable Object>, Group> groups = new LinkedHashMap<>();

  private final Spill spill = new Spill(0);
  private final long unspilledBytes;
  private long keptBytes;

  private record Piece(TableHead head, Supplier<Batch> batch) {}

  private static final class Group {
    TableHead head;
    final Deque<Piece> pieces = new ArrayDeque<>();

    Group(TableHead head) {
      this.head = head;
    }
  }

  private Regrouping(Allowance allowance, long unspilledBytes) {
    this.allowance = allowance;
    this.hold = allowance.hold();
    this.unspilledBytes = unspilledBytes;
  }

  /// The tables that `fill` adds, each time that the stream is opened. They are held in memory.
  public static TableStream of(Allowance allowance, Consumer<Regrouping> fill) {
    return () -> new Regrouping(allowance, Long.MAX_VALUE).collect(fill);
  }

  /// The same, but rows wait in a temporary file if they are many. The tables can be read side by
  /// side.
  public static TableStream spilling(Allowance allowance, Consumer<Regrouping> fill) {
    return () -> new Regrouping(allowance, allowance.mostBytes() / 16).collect(fill);
  }

  private TableCursor collect(Consumer<Regrouping> fill) {
    try {
      fill.accept(this);
    } catch (RuntimeException e) {
      release();
      throw e;
    }
    return TableCursor.of(groups.values().stream().map(this::table).iterator(), this::release);
  }

  private void release() {
    hold.close();
    spill.close();
  }

  /// The stream, with tables of equal keys merged.
  public static TableStream merged(Allowance allowance, TableStream stream) {
    return spilling(allowance, all -> all.addAll(stream));
  }

  /// Streams what `direct` makes of each table until it gives null, which it must if the new key
  /// could be another table's too. That table and the rest go to `regroup`, and wait in a temporary
  /// file if they are many.
  public static TableStream whereNeeded(
      Allowance allowance,
      TableStream input,
      Function<FluxTable, @Nullable FluxTable> direct,
      BiConsumer<FluxTable, Regrouping> regroup) {
    return () ->
        new TableCursor() {
          private final TableCursor tables = input.open();
          private @Nullable TableCursor rest;

          @Override
          public @Nullable FluxTable next() {
            if (rest == null) {
              FluxTable first = tables.next();
              FluxTable changed = first == null ? null : direct.apply(first);
              if (first == null || changed != null) {
                return changed;
              }
              rest = spilling(allowance, all -> regroupFrom(first, all)).open();
            }
            return rest.next();
          }

          private void regroupFrom(FluxTable first, Regrouping all) {
            for (FluxTable table = first; table != null; table = tables.next()) {
              regroup.accept(table, all);
            }
          }

          @Override
          public void close() {
            try (tables) {
              if (rest != null) {
                rest.close();
              }
            }
          }
        };
  }

  public void addAll(TableStream stream) {
    stream.forEach(this::add);
  }

  /// Adds a table, even an empty one.
  public void add(FluxTable table) {
    Group group = groupOf(table.head());
    for (Batch batch; (batch = table.next()) != null; ) {
      keep(group, table.head(), batch);
    }
  }

  public void add(TableHead head, Batch batch) {
    keep(groupOf(head), head, batch);
  }

  /// Adds rows under a key that also has the columns `by`, each row by its own values.
  public void addSplit(TableHead head, Batch batch, List<String> by) {
    Map<List<@Nullable Object>, IntStream.Builder> rowsByKey = new LinkedHashMap<>();
    List<Column> columns = by.stream().map(name -> head.column(batch, name)).toList();
    List<FluxType> types = by.stream().map(head::require).toList();
    for (int from = 0, to; from < batch.rows(); from = to) {
      List<@Nullable Object> values = new ArrayList<>(by.size());
      for (int index = 0; index < by.size(); index++) {
        values.add(types.get(index).get(columns.get(index), from));
      }
      IntStream.Builder rows = rowsByKey.computeIfAbsent(values, _ -> IntStream.builder());
      for (to = from; to < batch.rows() && areEqual(columns, from, to); to++) {
        rows.add(to);
      }
    }
    rowsByKey.forEach((values, rows) -> {
      Map<String, @Nullable Object> key = new HashMap<>(head.key());
      for (int index = 0; index < by.size(); index++) {
        key.put(by.get(index), values.get(index));
      }
      TableHead part = new TableHead(head.columns(), key, head.hasTies());
      Batch all = part.adopt(head, batch);
      int[] selected = rows.build().toArray();
      add(part, rowsByKey.size() == 1 ? all : all.select(selected, selected.length));
    });
  }

  private static boolean areEqual(List<Column> columns, int row, int other) {
    for (Column column : columns) {
      if (!column.areEqual(row, other)) {
        return false;
      }
    }
    return true;
  }

  private Group groupOf(TableHead head) {
    allowance.checkpoint();
    Group group = groups.get(head.key());
    if (group == null) {
      hold.add(GROUP_BYTES);
      group = new Group(head);
      groups.put(head.key(), group);
    } else {
      group.head = union(group.head, head);
    }
    return group;
  }

  private static TableHead union(TableHead known, TableHead added) {
    TableHead all = added.hasTies() && !known.hasTies() ? known.withTies(true) : known;
    for (FluxColumn column : added.columns()) {
      FluxType type = known.typeOf(column.name());
      if (type == null) {
        all = all.with(column.name(), column.type());
      } else if (type != column.type()) {
        throw collision(column.name(), type, column.type());
      }
    }
    return all;
  }

  public static UsageException collision(String name, FluxType type, FluxType other) {
    return new UsageException(
        Text.format(
            "schema collision: column %s is both of type %s and %s", Text.quote(name), type, other),
        "convert it to one type first, as with toFloat(), or keep the tables apart");
  }

  private void keep(Group group, TableHead head, Batch batch) {
    allowance.checkpoint();
    long bytes = Allowance.bytesOf(batch);
    keptBytes += bytes;
    if (keptBytes <= unspilledBytes
        || batch.rows() == 0
        || bytes > allowance.mostBytes()
        || keptBytes / DISK_PER_MEMORY > allowance.mostBytes()) {
      hold.add(bytes);
      group.pieces.add(new Piece(head, () -> batch));
    } else {
      hold.add(PIECE_BYTES);
      Spill.Page page = spill.put(batch, 0, batch.rows());
      group.pieces.add(new Piece(head, () -> read(head, page)));
    }
  }

  private Batch read(TableHead head, Spill.Page page) {
    Batch batch = head.newBatch(0);
    spill.read(page, batch);
    return batch;
  }

  private FluxTable table(Group group) {
    return new FluxTable(
        group.head,
        () -> {
          allowance.checkpoint();
          Piece piece = group.pieces.poll();
          return piece == null ? null : group.head.adopt(piece.head(), piece.batch().get());
        });
  }
}
