package wick.flux.table;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;

/// All of a table but its rows: the columns in order, and the group key with its values.
public final class TableHead {
  /// The hidden column: a row's place, from 0, among ticks of the same series and time. Null counts
  /// as 0. No script can name it.
  public static final Field TIE = new Field("\0tie", Type.INTEGER);

  public static final TableHead EMPTY = new TableHead(List.of(), Map.of(), false);

  private final List<FluxColumn> columns;
  private final Map<String, @Nullable Object> key;
  private final boolean hasTies;
  private final Schema schema;

  /// Every name in `key` must be one of the columns.
  public TableHead(
      List<FluxColumn> columns, Map<String, ? extends @Nullable Object> key, boolean hasTies) {
    this.columns = List.copyOf(columns);
    this.hasTies = hasTies;
    Map<String, @Nullable Object> ordered = new LinkedHashMap<>();
    List<Field> fields = new ArrayList<>();
    for (FluxColumn column : columns) {
      if (key.containsKey(column.name())) {
        ordered.put(column.name(), key.get(column.name()));
      } else {
        fields.add(new Field(column.name(), column.type().stored()));
      }
    }
    if (hasTies) {
      fields.add(TIE);
    }
    this.key = Collections.unmodifiableMap(ordered);
    this.schema = new Schema(fields);
  }

  public List<FluxColumn> columns() {
    return columns;
  }

  /// The key's values by column. Two tables have the same key if these maps are equal.
  public Map<String, @Nullable Object> key() {
    return key;
  }

  public boolean hasTies() {
    return hasTies;
  }

  /// That of the table's batches: the columns outside the key, in order, and then [#TIE].
  public Schema schema() {
    return schema;
  }

  public boolean isKey(String name) {
    return key.containsKey(name);
  }

  public boolean has(String name) {
    return typeOf(name) != null;
  }

  /// The column's type, or null if there is no such column.
  public @Nullable FluxType typeOf(String name) {
    for (FluxColumn column : columns) {
      if (column.name().equals(name)) {
        return column.type();
      }
    }
    return null;
  }

  /// The type of a column that a script has asked for.
  public FluxType require(String name) {
    FluxType type = typeOf(name);
    if (type == null) {
      throw new UsageException(
          "column " + Text.quote(name) + " does not exist",
          "use one of " + Text.printable(String.join(", ", names())));
    }
    return type;
  }

  public List<String> names() {
    return columns.stream().map(FluxColumn::name).toList();
  }

  /// With a column outside the key, in place of the one of that name or else after the last.
  public TableHead with(String name, FluxType type) {
    Map<String, @Nullable Object> rest = new HashMap<>(key);
    rest.remove(name);
    return new TableHead(columnsWith(name, type), rest, hasTies);
  }

  /// The same for a column of the key.
  public TableHead withKey(String name, FluxType type, @Nullable Object value) {
    Map<String, @Nullable Object> more = new HashMap<>(key);
    more.put(name, value);
    return new TableHead(columnsWith(name, type), more, hasTies);
  }

  public TableHead withTies(boolean wanted) {
    return new TableHead(columns, key, wanted);
  }

  /// Only the columns whose names pass.
  public TableHead keeping(Predicate<String> wanted) {
    return new TableHead(
        columns.stream().filter(column -> wanted.test(column.name())).toList(), key, hasTies);
  }

  /// Only the key, which is what an aggregate starts from.
  public TableHead keyOnly() {
    return keeping(this::isKey).withTies(false);
  }

  private List<FluxColumn> columnsWith(String name, FluxType type) {
    List<FluxColumn> changed = new ArrayList<>(columns);
    int index = names().indexOf(name);
    if (index < 0) {
      changed.add(new FluxColumn(name, type));
    } else {
      changed.set(index, new FluxColumn(name, type));
    }
    return changed;
  }

  /// A column of one of this table's batches. One of the key is filled in.
  public Column column(Batch batch, String name) {
    return isKey(name) ? require(name).filled(key.get(name), batch.rows()) : batch.column(name);
  }

  /// A value of any column, or null if there is none, for paths where speed does not matter.
  public @Nullable Object get(Batch batch, String name, int row) {
    FluxType type = typeOf(name);
    return type == null || isKey(name) ? key.get(name) : type.get(batch.column(name), row);
  }

  /// A whole row, for paths where speed does not matter.
  public FluxRecord record(Batch batch, int row) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    int index = 0;
    for (FluxColumn column : columns) {
      String name = column.name();
      members.put(
          name, isKey(name) ? key.get(name) : column.type().get(batch.column(index++), row));
    }
    return new FluxRecord(members);
  }

  /// A batch of a table headed `source`, as one of this table. Columns match by name and are
  /// shared; those that have left the key are filled in, and those that `source` lacks are null.
  public Batch adopt(TableHead source, Batch batch) {
    List<Column> adopted = new ArrayList<>(schema.size());
    for (Field field : schema.fields()) {
      String name = field.name();
      if (batch.schema().has(name)) {
        adopted.add(batch.column(name));
      } else {
        FluxType type = requireNonNullElse(typeOf(name), FluxType.INT);
        adopted.add(type.filled(source.key.get(name), batch.rows()));
      }
    }
    return new Batch(schema, adopted, batch.rows());
  }

  /// A batch of this table's, with `rows` rows that are all null.
  public Batch newBatch(int rows) {
    return adopt(EMPTY, new Batch(EMPTY.schema, List.of(), rows));
  }
}
