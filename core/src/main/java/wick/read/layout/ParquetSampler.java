package wick.read.layout;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;
import wick.parquet.ParquetReader;
import wick.read.archive.Input;

/// A Parquet file's first rows as strings, so that one planner serves text and Parquet.
final class ParquetSampler {
  private ParquetSampler() {}

  static Sample sample(Input input, List<Decision> decisions) {
    Path file = requireNonNull(input.file());
    Schema schema;
    try (ParquetReader reader = ParquetReader.open(file)) {
      schema = reader.schema();
      for (String unread : reader.unreadColumns()) {
        decisions.add(
            new Decision("column " + unread, Decision.UNREADABLE, "it is not a flat value"));
      }
    }
    List<List<String>> rows = new ArrayList<>();
    takeWhile(file, row -> rows.add(row) && rows.size() < Sample.ROWS);
    List<Type> types = schema.fields().stream().map(Field::type).toList();
    List<Shape> shapes = new ArrayList<>();
    for (int cell = 0; cell < types.size(); cell++) {
      int column = cell;
      shapes.add(
          types.get(cell) == Type.TIME
              ? Shape.DATE
              : Shape.ofMost(rows.stream().map(row -> Shape.of(row.get(column))).toList()));
    }
    return new Sample(
        input, schema.names(), rows, shapes, null, types, more -> takeWhile(file, more));
  }

  private static void takeWhile(Path file, Predicate<List<String>> more) {
    try (ParquetReader reader = ParquetReader.open(file)) {
      reader.select(reader.schema(), new Dictionary());
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.rows(); row++) {
          if (!more.test(strings(batch, row))) {
            return;
          }
        }
      }
    }
  }

  private static List<String> strings(Batch batch, int row) {
    List<String> cells = new ArrayList<>();
    for (int index = 0; index < batch.schema().size(); index++) {
      cells.add(batch.text(index, row));
    }
    return cells;
  }
}
