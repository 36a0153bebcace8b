package wick.flux.eval;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.flux.syntax.Expr;
import wick.flux.syntax.Statement;
import wick.flux.table.Allowance;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.TableHead;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;

/// Applies the function of `map` to one table.
public final class RowMapper {
  private static final String TIME = "_time";

  private final FluxFunction fn;
  private final FluxTable table;
  private final TableHead input;
  private final RowFunction function;
  private final Allowance allowance;
  private final @Nullable Map<String, @Nullable Object> compiled;

  public RowMapper(FluxFunction fn, FluxTable table, Allowance allowance) {
    this.fn = fn;
    this.table = table;
    this.input = table.head();
    this.function = new RowFunction(fn, input);
    this.allowance = allowance;
    Map<String, @Nullable Object> members = RowCompiler.membersOf(function.compile(Map.of()));
    boolean fits =
        members != null
            && members.values().stream().allMatch(m -> m == null || RowCompiler.typeOf(m) != null);
    this.compiled = fits ? members : null;
  }

  /// The mapped table if no other can come to have its key, which is so for `{r with ...}` that
  /// leaves the key alone. Otherwise null.
  public @Nullable FluxTable mapInPlace() {
    if (compiled != null
        && fn instanceof Closure closure
        && closure.lambda().result() instanceof Expr.RecordOf(var _, Expr.Name base, var set)
        && base.name().equals("r")
        && closure.lambda().body().stream().noneMatch(RowMapper::hidesRow)
        && set.keySet().stream().noneMatch(input::isKey)) {
      Map<String, @Nullable Object> members = compiled;
      TableHead head = compiledHead(members);
      return table.map(head, batch -> mapCompiled(members, head, batch));
    }
    return null;
  }

  private static boolean hidesRow(Statement statement) {
    return statement instanceof Statement.Assignment assignment && assignment.name().equals("r");
  }

  /// Adds the mapped rows, each under the key that it now has.
  public void mapInto(Regrouping groups) {
    TableHead head = compiled == null ? null : compiledHead(compiled);
    for (Batch batch; (batch = table.next()) != null; ) {
      if (compiled != null && head != null) {
        add(groups, head, mapCompiled(compiled, head, batch));
      } else {
        mapSlowly(batch, groups);
      }
    }
  }

  private void add(Regrouping groups, TableHead head, Batch batch) {
    List<String> varying =
        input.key().keySet().stream().filter(name -> head.has(name) && !head.isKey(name)).toList();
    if (varying.isEmpty()) {
      groups.add(head, batch);
    } else {
      groups.addSplit(head, batch, varying);
    }
  }

  private TableHead compiledHead(Map<String, @Nullable Object> members) {
    Map<String, @Nullable FluxType> types = new TreeMap<>();
    Map<String, @Nullable Object> key = new HashMap<>();
    members.forEach((name, member) -> {
      types.put(name, RowCompiler.typeOf(member));
      if (input.isKey(name) && !(member instanceof Node)) {
        key.put(name, member);
      }
    });
    return headOf(types, key);
  }

  /// A member that is always null has the type of the input's column, or else is left out.
  private TableHead headOf(
      Map<String, @Nullable FluxType> types, Map<String, @Nullable Object> key) {
    List<FluxColumn> columns = new ArrayList<>();
    types.forEach((name, found) -> {
      FluxType type = found != null ? found : input.typeOf(name);
      if (type != null) {
        columns.add(new FluxColumn(name, type));
      }
    });
    return new TableHead(columns, key, input.hasTies() && !setsOneTime());
  }

  /// Rows that are all given one time, such as their window's, are no longer ticks of their own.
  private boolean setsOneTime() {
    return compiled != null && compiled.get(TIME) instanceof FluxTime && !input.isKey(TIME);
  }

  private Batch mapCompiled(Map<String, @Nullable Object> members, TableHead head, Batch batch) {
    function.moveTo(batch);
    try (Allowance.Hold hold = allowance.hold()) {
      return assemble(
          head,
          batch,
          column ->
              switch (members.get(column.name())) {
                case Node.Cell cell -> batch.column(cell.index);
                case Node node -> evaluate(node, batch.rows(), hold);
                case String text -> {
                  hold.add((long) text.length() * batch.rows());
                  yield column.type().filled(text, batch.rows());
                }
                case null, default ->
                    column.type().filled(members.get(column.name()), batch.rows());
              });
    }
  }

  private static Column evaluate(Node node, int rows, Allowance.Hold hold) {
    Column column = node.type.newColumn(rows);
    if (column instanceof DoubleColumn doubles) {
      double[] values = doubles.values();
      for (int row = 0; row < rows; row++) {
        double value = node.asDouble(row);
        values[row] = node.isNull ? Double.NaN : value;
      }
    } else if (column instanceof LongColumn longs) {
      long[] values = longs.values();
      for (int row = 0; row < rows; row++) {
        long value = node.asLong(row);
        values[row] = node.isNull ? LongColumn.NULL : value;
      }
    } else {
      for (int row = 0; row < rows; row++) {
        set(node.type, column, row, node.value(row), hold);
      }
    }
    return column;
  }

  private void mapSlowly(Batch batch, Regrouping groups) {
    Map<String, @Nullable FluxType> types = new TreeMap<>();
    Map<String, Column> columns = new HashMap<>();
    try (Allowance.Hold hold = allowance.hold()) {
      for (int row = 0; row < batch.rows(); row++) {
        for (var member : RowFunction.asRecord(function.call(batch, row)).members().entrySet()) {
          String name = member.getKey();
          Object value = member.getValue();
          FluxType known = types.get(name);
          if (value == null) {
            types.put(name, known);
            continue;
          }
          FluxType type = RowFunction.columnType(name, value);
          if (known == null) {
            types.put(name, type);
            columns.put(name, type.filled(null, batch.rows()));
          } else if (known != type) {
            throw Regrouping.collision(name, known, type);
          }
          set(type, requireNonNull(columns.get(name)), row, value, hold);
        }
      }
    }
    TableHead head = headOf(types, Map.of());
    Function<FluxColumn, Column> cells =
        column ->
            columns.computeIfAbsent(column.name(), _ -> column.type().filled(null, batch.rows()));
    add(groups, head, assemble(head, batch, cells));
  }

  private static void set(
      FluxType type, Column column, int row, @Nullable Object value, Allowance.Hold hold) {
    if (value instanceof String text) {
      hold.add(text.length());
    }
    type.set(column, row, value);
  }

  private static Batch assemble(TableHead head, Batch source, Function<FluxColumn, Column> cells) {
    List<Column> columns = new ArrayList<>();
    for (FluxColumn column : head.columns()) {
      if (!head.isKey(column.name())) {
        columns.add(cells.apply(column));
      }
    }
    if (head.hasTies()) {
      columns.add(source.column(TableHead.TIE.name()));
    }
    return new Batch(head.schema(), columns, source.rows());
  }
}
