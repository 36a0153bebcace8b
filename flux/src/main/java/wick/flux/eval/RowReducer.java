package wick.flux.eval;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;

/// Applies the function of `reduce`.
public final class RowReducer {
  private static final String ACCUMULATOR = "accumulator";

  private RowReducer() {}

  /// A table of one row: the key, and the accumulator after the last row.
  public static FluxTable apply(FluxFunction fn, FluxRecord identity, FluxTable table) {
    FluxRecord result = table.isEmpty() ? identity : reduce(fn, identity, table);
    TableHead head = table.head().keyOnly();
    for (String name : new TreeSet<>(result.members().keySet())) {
      Object value = present(name, result.get(name));
      FluxType type = RowFunction.columnType(name, value);
      head = head.isKey(name) ? head.withKey(name, type, value) : head.with(name, type);
    }
    return FluxTable.ofRows(head, List.of(result.members()));
  }

  private static FluxRecord reduce(FluxFunction fn, FluxRecord identity, FluxTable table) {
    List<String> names = List.copyOf(identity.members().keySet());
    Map<String, @Nullable Object> accumulator = new HashMap<>();
    Node.Slot[] state = new Node.Slot[names.size()];
    Node.Slot[] next = new Node.Slot[names.size()];
    for (int index = 0; index < state.length; index++) {
      String name = names.get(index);
      Object start = present(name, identity.get(name));
      state[index] = new Node.Slot(RowFunction.columnType(name, start), start);
      next[index] = new Node.Slot(state[index].type, start);
      accumulator.put(name, state[index]);
    }
    RowFunction function = new RowFunction(fn, table.head());
    Map<String, @Nullable Object> members =
        RowCompiler.membersOf(
            function.compile(Map.of(ACCUMULATOR, new RowCompiler.Members(accumulator))));
    if (members == null || members.size() != state.length) {
      return reduceSlowly(fn, identity, table);
    }
    Node[] updates = new Node[state.length];
    for (int index = 0; index < state.length; index++) {
      Object member = members.get(names.get(index));
      if (RowCompiler.typeOf(member) != state[index].type) {
        return reduceSlowly(fn, identity, table);
      }
      updates[index] = RowCompiler.node(member, state[index].type);
    }
    for (Batch batch; (batch = table.next()) != null; ) {
      function.moveTo(batch);
      fold(batch.rows(), names, updates, next, state);
    }
    Map<String, @Nullable Object> result = new HashMap<>();
    for (int index = 0; index < state.length; index++) {
      result.put(names.get(index), state[index].value(0));
    }
    return new FluxRecord(result);
  }

  private static void fold(
      int rows, List<String> names, Node[] updates, Node.Slot[] next, Node.Slot[] state) {
    for (int row = 0; row < rows; row++) {
      for (int index = 0; index < updates.length; index++) {
        next[index].load(updates[index], row);
        if (next[index].isNull) {
          throw nullMember(names.get(index));
        }
      }
      for (int index = 0; index < updates.length; index++) {
        state[index].copy(next[index]);
      }
    }
  }

  private static FluxRecord reduceSlowly(FluxFunction fn, FluxRecord identity, FluxTable table) {
    FluxRecord accumulator = identity;
    for (Batch batch; (batch = table.next()) != null; ) {
      for (int row = 0; row < batch.rows(); row++) {
        FluxRecord r = table.head().record(batch, row);
        accumulator = RowFunction.asRecord(fn.call(Map.of("r", r, ACCUMULATOR, accumulator)));
        accumulator
            .members()
            .forEach((name, value) -> RowFunction.columnType(name, present(name, value)));
      }
    }
    return accumulator;
  }

  private static Object present(String name, @Nullable Object value) {
    if (value == null) {
      throw nullMember(name);
    }
    return value;
  }

  private static UsageException nullMember(String name) {
    return new UsageException(
        "the accumulator's member " + Text.quote(name) + " is null",
        "first drop rows with nulls, as with filter(fn: (r) => exists r._value)");
  }
}
