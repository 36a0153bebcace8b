package wick.server.kdb;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Schema;
import wick.data.Text;
import wick.data.TooLargeException;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.live.Write;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;
import wick.server.pipeline.PipelineTable;
import wick.server.pipeline.PublishForm;
import wick.server.pipeline.QType;
import wick.store.TableName;

/// Reads the data of `upd` as rows of one table: a row, columns, a dictionary of either, or a
/// table.
final class Intake {
  private final TableName table;
  private final PublishForm form;
  private final Schema schema;
  private final List<QType> types;

  /// -1 where publishers send no time.
  private final int timeIndex;

  Intake(TableName table, PublishForm form, @Nullable PipelineTable declared) {
    this.table = table;
    this.form = form;
    this.schema = new Schema(form.columns());
    this.types = form.columns().stream().map(field -> Outlet.typeOf(field, declared)).toList();
    this.timeIndex = form.time() == null ? -1 : schema.indexOf(form.time());
  }

  TableName table() {
    return table;
  }

  /// With all of the table's columns, and nulls in those that the data leaves out.
  Batch rows(Q data, Dictionary symbols) {
    try {
      return batch(inOrder(data), symbols);
    } catch (WickException e) {
      throw e.at(table.toString());
    }
  }

  /// A value for each column, or null.
  private @Nullable Q[] inOrder(Q data) {
    return switch (data) {
      case Q.Table(List<String> names, List<Q> columns) -> byName(names, columns);
      case Q.Dict(Q.Table keys, Q.Table values) ->
          byName(joined(keys.names(), values.names()), joined(keys.columns(), values.columns()));
      case Q.Dict(Q keys, Q values) -> {
        List<Q> given = items(values);
        yield byName(items(keys).stream().map(Client::name).toList(), given);
      }
      default -> byPlace(items(data));
    };
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private List<Q> items(Q data) {
    List<Q> items = Qs.items(data);
    if (items == null) {
      throw new UsageException(
          "the data is of type " + Qs.typeOf(data), "send a row, a list of columns or a table");
    }
    if (items.size() > schema.size()) {
      throw wrongCount(items.size());
    }
    return items;
  }

  private @Nullable Q[] byName(List<String> names, List<Q> values) {
    @Nullable Q[] ordered = new Q[schema.size()];
    for (int given = 0; given < names.size(); given++) {
      int index = schema.indexOf(names.get(given));
      if (index < 0 || ordered[index] != null) {
        throw new UsageException(
            "the column "
                + Text.quote(names.get(given))
                + (index < 0 ? " is unknown" : " comes twice"),
            "send " + columnNames());
      }
      ordered[index] = values.get(given);
    }
    for (String needed : form.needed()) {
      if (!needed.equals(form.time()) && !names.contains(needed)) {
        throw new UsageException("the column " + needed + " is missing", "send " + columnNames());
      }
    }
    return ordered;
  }

  /// As with kdb+tick, a feed may leave out the time.
  private @Nullable Q[] byPlace(List<Q> values) {
    List<@Nullable Q> ordered = new ArrayList<>(values);
    if (timeIndex >= 0 && values.size() == schema.size() - 1 && !hasTime(values)) {
      ordered.add(timeIndex, null);
    }
    if (ordered.size() != schema.size()) {
      throw wrongCount(values.size());
    }
    return ordered.toArray(new Q[0]);
  }

  /// Whether it is another column that is missing. Where a second time follows, that cannot be
  /// told.
  private boolean hasTime(List<Q> values) {
    if (timeIndex == values.size() || schema.field(timeIndex + 1).type() == Type.TIME) {
      return false;
    }
    return switch (values.get(timeIndex)) {
      case Q.Atom atom -> atom.kind() == QKind.TIMESTAMP;
      case Q.Vector vector -> vector.kind() == QKind.TIMESTAMP;
      default -> false;
    };
  }

  private Batch batch(@Nullable Q[] given, Dictionary symbols) {
    int length = length(given);
    int rows = length < 0 ? 1 : length;
    if ((long) rows * schema.size() > Write.MOST_VALUES) {
      throw new TooLargeException(
          Text.format("the data has over %,d values, nulls included", Write.MOST_VALUES));
    }
    List<Column> columns = new ArrayList<>(given.length);
    for (int index = 0; index < given.length; index++) {
      Cast cast = new Cast(schema.field(index), types.get(index), symbols);
      Q value = given[index];
      columns.add(
          value == null ? cast.nulls(rows) : length < 0 ? cast.one(value) : cast.all(value, rows));
    }
    return new Batch(schema, columns, rows);
  }

  /// That of the columns, or -1 for a row. The first value tells which it is.
  private int length(@Nullable Q[] given) {
    for (int index = 0; index < given.length; index++) {
      Q first = given[index];
      if (first != null) {
        return first instanceof Q.Chars && types.get(index) != QType.CHAR ? -1 : Qs.count(first);
      }
    }
    return 0;
  }

  private UsageException wrongCount(int count) {
    return new UsageException(
        "the data has " + Text.count(count, "column") + ", and the table " + schema.size(),
        "send " + columnNames());
  }

  private String columnNames() {
    return String.join(", ", schema.names());
  }
}
