package wick.change;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.TimePrinter;
import wick.data.WickException;
import wick.data.Zone;
import wick.sort.Ties;
import wick.store.TableDefinition;
import wick.store.TableForm;

/// Makes one row of those that share a key: the later row's values, and the earlier's where it has
/// none. Any thread may use it.
final class Keys implements UnaryOperator<Batch> {
  private final List<String> key;
  private final Schema identity;
  private final Schema view;
  private final LongAdder updated = new LongAdder();

  /// @param key as in the definition, which has one
  Keys(TableForm form, List<String> key) {
    this.key = key;
    this.view = form.view();
    this.identity = identity(form, key);
  }

  /// The columns that tell apart rows of one symbol and time.
  static Schema identity(TableForm form, List<String> key) {
    return form.view()
        .project(Stream.concat(key.stream(), form.tags().stream()).distinct().toList());
  }

  /// What is done to a table's sorted rows before they are written.
  static UnaryOperator<Batch> rule(TableDefinition definition) {
    List<String> key = definition.key();
    return key == null ? batch -> batch : new Keys(definition.form(), key);
  }

  /// How many rows have been given other values.
  long updated() {
    return updated.sum();
  }

  /// Rows of equal symbol and time must all be in this batch, which is changed.
  @Override
  public Batch apply(Batch batch) {
    key.forEach(column -> refuseNulls(batch, column));
    Batch keys = batch.project(identity);
    Batch values = batch.project(view);
    boolean[] merged = new boolean[batch.rows()];
    Ties.forEach(
        batch,
        (from, to) -> {
          if (to - from == 2) {
            if (keys.areEqual(from, from + 1)) {
              merge(values, from, from + 1);
              merged[from + 1] = true;
            }
          } else if (to - from > 2) {
            Map<List<@Nullable Object>, Integer> firsts = new HashMap<>();
            for (int row = from; row < to; row++) {
              Integer first = firsts.putIfAbsent(keys.row(row), row);
              if (first != null) {
                merge(values, first, row);
                merged[row] = true;
              }
            }
          }
        });
    return batch.without(merged);
  }

  private void merge(Batch values, int earlier, int later) {
    if (values.overlay(later, earlier)) {
      updated.increment();
    }
  }

  /// Rows with no key would otherwise all become one.
  static void refuseNulls(Batch batch, String name) {
    Column column = batch.column(name);
    for (int row = 0; row < batch.rows(); row++) {
      if (column.isNull(row)) {
        throw new WickException(
            Text.format(
                "a row of %s at %s has no %s, which is part of the key",
                Text.quote(
                    String.valueOf(requireNonNullElse(batch.column(Names.SYM).get(row), ""))),
                TimePrinter.text(batch.longs(Names.TIME)[row], Zone.UTC),
                name),
            "give every row one, or use another key");
      }
    }
  }
}
