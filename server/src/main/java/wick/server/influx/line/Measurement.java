package wick.server.influx.line;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;
import wick.live.Rule;
import wick.live.Write;
import wick.store.TableName;

/// One measurement: its columns and spellings, which last, and its rows in the present request.
final class Measurement {
  /// Roughly what the objects of a measurement take, and those of a column.
  static final int OWN_BYTES = 1_024;

  private static final int COLUMN_BYTES = 384;
  private static final Field TIME = new Field(Names.TIME, Type.TIME);
  private static final Comparator<Field> TIME_THEN_TAGS_THEN_FIELDS =
      Comparator.comparing((Field field) -> field.type() != Type.TIME)
          .thenComparing(field -> field.type() != Type.SYMBOL)
          .thenComparing(field -> field.type() == Type.SYMBOL ? field.name() : "");

  final Grid grid;

  /// The field that the last line started with.
  @Nullable FieldKey firstField;

  private final String name;
  private final Dictionary symbols;
  private final Budget budget;
  private final Map<Field, Integer> numbers = new HashMap<>();

  /// By their numbers, each in a batch of its own, whose array serves every request.
  private final List<Batch> columns = new ArrayList<>();

  /// The most rows that each has had.
  private final List<Integer> longest = new ArrayList<>();

  /// From `key=value` to the [Pair] of its column and code.
  private final Spellings tags = new Spellings();

  /// From a field's name to its place in [#fieldKeys].
  private final Spellings fieldNames = new Spellings();

  private FieldKey[] fieldKeys = {};
  private int fieldKeyCount;

  Measurement(String name, Dictionary symbols, Budget budget) {
    this.name = name;
    this.symbols = symbols;
    this.budget = budget;
    this.grid = new Grid(name, budget);
    int _ = column(TIME);
  }

  /// The [Pair] of the column and code of a known `key=value`, or [Spellings#ABSENT].
  long knownTag(byte[] bytes, int from, int to) {
    int place = tags.find(bytes, from, to);
    return place == Spellings.ABSENT ? Spellings.ABSENT : tags.valueAt(place);
  }

  @Nullable FieldKey knownField(byte[] bytes, int from, int to) {
    int place = fieldNames.find(bytes, from, to);
    return place == Spellings.ABSENT ? null : fieldKeys[(int) fieldNames.valueAt(place)];
  }

  /// Puts a tag in the open row, and remembers its spelling.
  void put(Point.Tag tag, byte[] bytes) {
    long known = knownTag(bytes, tag.key().from(), tag.value().to());
    if (known == Spellings.ABSENT) {
      budget.addName(tag.value().to() - tag.key().from());
      int column = column(new Field(tag.key().text(), Type.SYMBOL));
      known = Pair.of(column, symbols.code(tag.value().text()));
      tags.add(bytes, tag.key().from(), tag.value().to(), known);
    }
    grid.put(Pair.first(known), Pair.second(known));
  }

  /// Puts a field in the open row, and remembers its spelling.
  void put(Point.Value value, byte[] bytes) {
    Point.Name spelt = value.key();
    int column = column(new Field(spelt.text(), value.type()));
    FieldKey key = knownField(bytes, spelt.from(), spelt.to());
    if (key == null) {
      key = new FieldKey(bytes, spelt.from(), spelt.to());
      if (fieldKeyCount == fieldKeys.length) {
        fieldKeys = Arrays.copyOf(fieldKeys, 2 * fieldKeyCount + 1);
      }
      fieldKeys[fieldKeyCount] = key;
      fieldNames.add(bytes, spelt.from(), spelt.to(), fieldKeyCount++);
    }
    key.setColumn(value.type(), column);
    grid.put(column, value.cell());
  }

  Write finish(String bucket, Precision precision, byte[] body) {
    List<Batch> used = new ArrayList<>(grid.width());
    for (int place = 0; place < grid.width(); place++) {
      used.add(filled(place, body));
    }
    used.sort(Comparator.comparing(Measurement::fieldOf, TIME_THEN_TAGS_THEN_FIELDS));
    List<Field> fields = new ArrayList<>(used.size());
    List<Column> values = new ArrayList<>(used.size());
    for (Batch column : used) {
      fields.add(fieldOf(column));
      values.add(column.column(0));
    }
    Batch batch = new Batch(new Schema(fields), values, grid.rows());
    return new Write(new TableName(bucket, name), batch, Rule.POINTS, precision.nanos);
  }

  private Batch filled(int place, byte[] body) {
    int number = grid.columnAt(place);
    if (grid.rows() > longest.get(number)) {
      budget.hold((long) Long.BYTES * (grid.rows() - longest.set(number, grid.rows())));
    }
    Batch column = columns.get(number);
    column.clear();
    column.resize(grid.rows());
    grid.copy(place, column.column(0), body);
    return column;
  }

  private static Field fieldOf(Batch column) {
    return column.schema().field(0);
  }

  private int column(Field field) {
    Integer known = numbers.get(field);
    if (known != null) {
      return known;
    }
    budget.addName(field.name().length());
    budget.hold(COLUMN_BYTES);
    numbers.put(field, columns.size());
    columns.add(Batch.empty(Schema.of(field), symbols));
    longest.add(0);
    grid.expectColumns(columns.size());
    return columns.size() - 1;
  }
}
