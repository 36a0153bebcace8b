package wick.flux.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import wick.Wick;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Times;
import wick.data.Type;
import wick.flux.Flux;
import wick.flux.eval.RunSettings;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;
import wick.live.Care;
import wick.live.Rule;
import wick.live.Write;
import wick.store.TableName;

/// A store whose every bucket may be read and written.
abstract class WithMarket {
  private static final BucketAccess ALL =
      new BucketAccess() {
        @Override
        public List<Listed> readable() {
          return List.of();
        }

        @Override
        public String forReading(Wanted bucket) {
          return bucket.text();
        }

        @Override
        public String forWriting(Wanted bucket) {
          return bucket.text();
        }

        @Override
        public void checkOrganisation(String nameOrId) {}
      };

  static final long NOW = at("2024-03-13T00:00:00Z");

  @TempDir Path dir;
  Wick wick;
  Resources resources = Resources.ofThreads(2);

  @BeforeEach
  void open() {
    wick = Wick.open(dir);
  }

  @AfterEach
  void close() {
    wick.close();
  }

  static long at(String time) {
    return Times.of(Instant.parse(time));
  }

  /// Adds rows to a table of the bucket `b`. Columns are as in `symbol:SYMBOL price:DOUBLE`, and
  /// follow the time.
  void write(String table, String columns, List<List<Object>> rows) {
    Schema schema = Schema.of(new Field("time", Type.TIME));
    for (String column : columns.split(" ", -1)) {
      String[] parts = column.split(":", -1);
      schema = schema.with(new Field(parts[0], Type.valueOf(parts[1])));
    }
    Dictionary symbols = new Dictionary();
    Batch batch = Batch.empty(schema, symbols);
    batch.addNulls(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      for (int index = 0; index < schema.size(); index++) {
        Object value = rows.get(row).get(index);
        if (batch.column(index) instanceof SymbolColumn column) {
          column.codes()[row] = symbols.code(Objects.toString(value, ""));
        } else {
          FluxType.INT.set(batch.column(index), row, value);
        }
      }
    }
    commit(List.of(new Write(new TableName("b", table), batch, Rule.APPEND)));
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  private void commit(List<Write> writes) {
    wick.commit(writes, _ -> Care.USUAL);
  }

  /// Each table's rows, by its result, key and types. The order of columns makes no difference.
  Map<String, List<String>> run(String script, boolean pushesDown) {
    RunStore store = new RunStore(wick, ALL, resources);
    RunSettings settings = RunSettings.at(NOW).withPushDown(pushesDown).withService(store);
    Map<String, List<String>> found = new TreeMap<>();
    Flux.parse(script)
        .run(settings)
        .forEach((name, result) -> {
          try (TableCursor tables = result.open()) {
            for (FluxTable table; (table = tables.next()) != null; ) {
              TableHead head = table.head();
              String title =
                  name
                      + new TreeMap<>(head.key())
                      + head.columns().stream().map(Object::toString).sorted().toList();
              assertThat(found.put(title, rowsOf(table))).as("a second " + title).isNull();
            }
          }
        });
    commit(store.writes());
    return found;
  }

  private static List<String> rowsOf(FluxTable table) {
    List<String> rows = new ArrayList<>();
    for (Batch batch; (batch = table.next()) != null; ) {
      for (int row = 0; row < batch.rows(); row++) {
        Map<String, Object> values = new TreeMap<>(table.head().record(batch, row).members());
        values.keySet().removeAll(table.head().key().keySet());
        rows.add(values.toString());
      }
    }
    return rows;
  }

  /// The rows of every table, without their keys and times.
  List<String> values(String script) {
    return run(script, true).values().stream()
        .flatMap(List::stream)
        .map(row -> row.replaceAll("_time=[^,}]*(, )?|_value=|[{}]", ""))
        .toList();
  }
}
