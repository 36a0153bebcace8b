package wick.flux.table;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.value.FluxType;

/// Collects rows under their keys, for a function after which tables may have equal keys.
///
/// Tables come out in the order in which their keys first came, and rows in the order added. A
/// merged table has the columns of all its parts.
public final class Regrouping {
  private static final int GROUP_BYTES = 1_000;

  private final Allowance allowance;
  private final Allowance.Hold hold;
  private final Map<Map<String, @Nullable Object>, Group> groups = new LinkedHashMap<>();

  private record Piece(TableHead head, Batch batch) {}

  private static final class Group {
    TableHead head;
    final Deque<Piece> pieces = new ArrayDeque<>();

    Group(TableHead head) {
      this.head = head;
    }
  }

  private Regrouping(Allowance allowance) {
    this.allowance = allowance;
    this.hold = allowance.hold();
  }

  /// The tables that `fill` adds, each time that the stream is opened.
  public static TableStream of(Allowance allowance, Consumer<Regrouping> fill) {
    return () -> {
      Regrouping all = new Regrouping(allowance);
      fill.accept(all);
      return TableCursor.of(
          all.groups.values().stream().map(all::table).iterator(), all.hold::close);
    };
  }

  /// The stream, with tables of equal keys merged.
  public static TableStream merged(Allowance allowance, TableStream stream) {
    return of(allowance, all -> all.addAll(stream));
  }

  public void addAll(TableStream stream) {
    try (TableCursor tables = stream.open()) {
      for (FluxTable table; (table = tables.next()) != null; ) {
        add(table);
      }
    }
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
        throw new UsageException(
            Text.format(
                "schema collision: column %s is both of type %s and %s",
                Text.quote(column.name()), type, column.type()),
            "convert it to one type first, as with toFloat(), or keep the tables apart");
      }
    }
    return all;
  }

  private void keep(Group group, TableHead head, Batch batch) {
    allowance.checkpoint();
    hold.add(batch);
    group.pieces.add(new Piece(head, batch));
  }

  private FluxTable table(Group group) {
    return new FluxTable(
        group.head,
        () -> {
          allowance.checkpoint();
          Piece piece = group.pieces.poll();
          return piece == null ? null : group.head.adopt(piece.head(), piece.batch());
        });
  }
}
