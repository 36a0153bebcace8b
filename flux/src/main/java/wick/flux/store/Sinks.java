package wick.flux.store;

import static wick.flux.store.Columns.FIELD;
import static wick.flux.store.Columns.MEASUREMENT;
import static wick.flux.store.Columns.TIME;
import static wick.flux.store.Columns.VALUE;

import java.util.AbstractMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.UsageException;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// `to`, and its forms for tables that have a column for each field.
final class Sinks {
  private static final String TARGET = "<-tables, " + StoreLibrary.BUCKET;

  private Sinks() {}

  static void register(Builtins builtins) {
    builtins.define(
        "to", TARGET + ", timeColumn?, measurementColumn?, tagColumns?, fieldFn?", Sinks::to);
    builtins.define("experimental.to", TARGET, Sinks::wideTo);
    builtins.define("influxdb.wideTo", TARGET, Sinks::wideTo);
  }

  private static TableStream to(Args args) {
    PointWriter writer = writer(args);
    List<String> named = args.has("tagColumns") ? args.strings("tagColumns") : null;
    FluxFunction fieldFn = args.has("fieldFn") ? args.function("fieldFn") : null;
    Set<String> untagged = new HashSet<>(List.of(writer.measurementColumn(), FIELD, VALUE));
    return writing(
        args,
        (head, batch) -> {
          Map<FluxColumn, Column> made =
              fieldFn == null ? Map.of() : fields(fieldFn, head, batch, untagged);
          List<String> tags =
              named != null
                  ? named.stream().filter(head::has).toList()
                  : strings(head).filter(name -> !untagged.contains(name)).toList();
          if (fieldFn == null) {
            PointWriter.requireType(head, FIELD, FluxType.STRING);
            Column fields = head.column(batch, FIELD);
            writer.write(head, batch, tags, fields, head.require(VALUE), head.column(batch, VALUE));
          }
          made.forEach((field, values) -> write(writer, head, batch, tags, field, values));
        });
  }

  private static TableStream wideTo(Args args) {
    PointWriter writer = writer(args);
    return writing(
        args,
        (head, batch) -> {
          if (head.has(FIELD)) {
            throw new UsageException(
                "these tables have a column _field", "pivot them, or use to()");
          }
          List<String> tags =
              strings(head).filter(name -> head.isKey(name) && !name.equals(MEASUREMENT)).toList();
          for (FluxColumn column : head.columns()) {
            String name = column.name();
            if (!head.isKey(name) && (name.equals(VALUE) || !Columns.ALL.contains(name))) {
              write(writer, head, batch, tags, column, batch.column(name));
            }
          }
        });
  }

  private static void write(
      PointWriter writer,
      TableHead head,
      Batch batch,
      List<String> tags,
      FluxColumn field,
      Column values) {
    Column name = FluxType.STRING.filled(field.name(), batch.rows());
    writer.write(head, batch, tags, name, field.type(), values);
  }

  private static PointWriter writer(Args args) {
    String bucket = StoreLibrary.access(args).forWriting(StoreLibrary.bucket(args));
    return new PointWriter(
        args.run(),
        bucket,
        args.string("timeColumn", TIME),
        args.string("measurementColumn", MEASUREMENT));
  }

  private static TableStream writing(Args args, BiConsumer<TableHead, Batch> write) {
    TableStream input = args.input();
    args.run()
        .addEffect(() -> {
          try (TableCursor tables = input.open()) {
            for (FluxTable table; (table = tables.next()) != null; ) {
              for (Batch batch; (batch = table.next()) != null; ) {
                write.accept(table.head(), batch);
              }
            }
          }
        });
    return input;
  }

  private static Stream<String> strings(TableHead head) {
    return head.columns().stream()
        .filter(column -> column.type() == FluxType.STRING)
        .map(FluxColumn::name);
  }

  /// The columns that a function makes of each row. Those that it reads are added to `read`.
  private static Map<FluxColumn, Column> fields(
      FluxFunction function, TableHead head, Batch batch, Set<String> read) {
    Map<FluxColumn, Column> fields = new LinkedHashMap<>();
    for (int row = 0; row < batch.rows(); row++) {
      FluxRecord watched = new FluxRecord(new Watched(head.record(batch, row).members(), read));
      if (!(function.call(Map.of("r", watched)) instanceof FluxRecord made)) {
        throw new UsageException(
            "fieldFn must give a record", "write it as in (r) => ({price: r._value})");
      }
      for (Map.Entry<String, @Nullable Object> member : made.members().entrySet()) {
        Object value = member.getValue();
        FluxType type = FluxType.of(value);
        if (type != null) {
          Column values =
              fields.computeIfAbsent(
                  new FluxColumn(member.getKey(), type), _ -> type.filled(null, batch.rows()));
          type.set(values, row, value);
        } else if (value != null) {
          throw new UsageException(
              "a field cannot be " + FluxValues.describe(value),
              "convert it to a number or string");
        }
      }
    }
    return fields;
  }

  /// A row that notes which of its columns are read.
  private static final class Watched extends AbstractMap<String, @Nullable Object> {
    private final Map<String, @Nullable Object> members;
    private final Set<String> read;

    Watched(Map<String, @Nullable Object> members, Set<String> read) {
      this.members = members;
      this.read = read;
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
      read.add(String.valueOf(name));
      return members.get(name);
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
      return members.entrySet();
    }
  }
}
