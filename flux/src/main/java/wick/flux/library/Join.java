package wick.flux.library;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;

/// `join`: each pair of rows of two streams that agree in some columns. Null agrees with nothing.
///
/// The second stream is held in memory. When both are ticks and `_time` is among the columns, the
/// ticks of one time pair off in order.
public final class Join {
  private static final int ROW_BYTES = 200;
  private static final int BATCH_BYTES = 1 << 20;

  private final List<String> on;
  private final List<String> names;
  private final Allowance.Hold hold;
  private final Map<List<@Nullable Object>, List<Row>> index = new HashMap<>();
  private boolean rightHasTies;

  /// A batch of the second stream.
  private record Piece(TableHead head, Batch batch) {}

  private record Row(Piece piece, int row) {}

  /// Where a column of the result comes from.
  private record Origin(boolean isLeft, String name) {}

  private Join(List<String> on, List<String> names, Allowance.Hold hold) {
    this.on = on;
    this.names = names;
    this.hold = hold;
  }

  public static void register(Builtins builtins) {
    builtins.define("join", "tables, on, method?", Join::join);
  }

  private static TableStream join(Args args) {
    Map<String, @Nullable Object> streams = new TreeMap<>(args.record("tables").members());
    List<TableStream> inputs =
        streams.values().stream()
            .filter(TableStream.class::isInstance)
            .map(TableStream.class::cast)
            .toList();
    List<String> on = args.strings("on");
    args.choice("method", "inner");
    if (streams.size() != 2 || inputs.size() != 2) {
      throw args.wrong("tables", "is not two streams", "write it as in {bid: bids, ask: asks}");
    } else if (on.isEmpty()) {
      throw args.wrong("on", "is empty", "name a column, such as _time");
    }
    Allowance allowance = args.run().allowance();
    return Bounded.covering(
        Regrouping.spilling(
            allowance,
            all -> {
              try (Allowance.Hold hold = allowance.hold()) {
                Join join = new Join(on, List.copyOf(streams.keySet()), hold);
                inputs.getLast().forEach(join::remember);
                inputs.getFirst().forEach(table -> join.match(table, all));
              }
            }),
        inputs);
  }

  private void remember(FluxTable table) {
    TableHead head = table.head();
    rightHasTies |= head.hasTies();
    for (Batch batch; on.stream().allMatch(head::has) && (batch = table.next()) != null; ) {
      hold.add(Allowance.bytesOf(batch) + (long) ROW_BYTES * batch.rows());
      Piece piece = new Piece(head, batch);
      IntFunction<List<@Nullable Object>> keys = Tables.tuples(head, batch, on);
      for (int row = 0; row < batch.rows(); row++) {
        List<@Nullable Object> key = keys.apply(row);
        if (!key.contains(null)) {
          index.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(new Row(piece, row));
        }
      }
    }
  }

  private void match(FluxTable table, Regrouping all) {
    TableHead head = table.head();
    boolean byTick = head.hasTies() && rightHasTies && on.contains(Tables.TIME);
    for (Batch batch; on.stream().allMatch(head::has) && (batch = table.next()) != null; ) {
      IntFunction<List<@Nullable Object>> keys = Tables.tuples(head, batch, on);
      Map<TableHead, Pairs> pairs = new LinkedHashMap<>();
      for (int row = 0; row < batch.rows(); row++) {
        for (Row other : index.getOrDefault(keys.apply(row), List.of())) {
          if (!byTick || Tables.tie(batch, row) == Tables.tie(other.piece().batch(), other.row())) {
            pairs
                .computeIfAbsent(other.piece().head(), right -> new Pairs(head, right, byTick, all))
                .add(batch, row, other);
          }
        }
      }
      pairs.values().forEach(Pairs::flush);
    }
  }

  /// The rows that two tables make together, with the keys of both and columns in order of name.
  private final class Pairs {
    private final Map<String, Origin> origins = new TreeMap<>();
    private final TableHead head;
    private final Regrouping all;
    private Batch out;
    private long bytes;

    Pairs(TableHead left, TableHead right, boolean byTick, Regrouping all) {
      this.all = all;
      for (String name : left.names()) {
        boolean isShared = on.contains(name);
        place(
            right.has(name) && !isShared ? name + "_" + names.getFirst() : name,
            new Origin(!(isShared && right.isKey(name)), name));
      }
      for (String name : right.names()) {
        if (!on.contains(name)) {
          place(left.has(name) ? name + "_" + names.getLast() : name, new Origin(false, name));
        }
      }
      List<FluxColumn> columns = new ArrayList<>();
      Map<String, @Nullable Object> key = new HashMap<>();
      origins.forEach((name, origin) -> {
        TableHead source = origin.isLeft() ? left : right;
        columns.add(new FluxColumn(name, source.require(origin.name())));
        if (source.isKey(origin.name())) {
          key.put(name, source.key().get(origin.name()));
        }
      });
      origins.put(TableHead.TIE.name(), new Origin(true, TableHead.TIE.name()));
      head = new TableHead(columns, key, byTick);
      out = head.newBatch(0);
    }

    private void place(String name, Origin origin) {
      if (origins.put(name, origin) != null) {
        throw new UsageException(
            "join would make a second column " + Text.quote(name), "rename or drop the first");
      }
    }

    void add(Batch left, int row, Row right) {
      int at = out.rows();
      out.resize(at + 1);
      for (int column = 0; column < head.schema().size(); column++) {
        Origin origin = requireNonNull(origins.get(head.schema().field(column).name()));
        Batch source = origin.isLeft() ? left : right.piece().batch();
        int from = origin.isLeft() ? row : right.row();
        out.column(column).copy(source.column(origin.name()), from, from + 1, at);
      }
      bytes += out.encodedBytes(at, at + 1);
      if (out.rows() == FluxTable.BATCH_ROWS || bytes > BATCH_BYTES) {
        flush();
      }
    }

    void flush() {
      all.add(head, out);
      bytes = 0;
      out = head.newBatch(0);
    }
  }
}
