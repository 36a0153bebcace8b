package wick.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Type;

class ParquetWriterTest {
  private static final Schema EVERY_TYPE =
      new Schema(Stream.of(Type.values()).map(type -> new Field("a_" + type, type)).toList());

  @TempDir Path folder;

  private Path write(Schema schema, TimeUnit unit, int threads, List<Batch> batches)
      throws IOException {
    Path file = Files.createTempFile(folder, "out", ".parquet");
    try (OutputStream out = Files.newOutputStream(file)) {
      ParquetWriter.write(Rows.of(schema, unit, batches), out, threads, _ -> {});
    }
    return file;
  }

  /// Rows whose columns each draw on `distinct` values, of any magnitude.
  private static Batch random(int rows, int distinct, double nullShare, TimeUnit unit) {
    SplittableRandom random = new SplittableRandom(rows);
    long[] pool = random.longs(distinct).map(value -> value >> (value & 63)).toArray();
    Batch batch = Batch.empty(EVERY_TYPE, new Dictionary());
    batch.resize(rows);
    for (Field field : EVERY_TYPE.fields()) {
      Column column = batch.column(field.name());
      column.setNulls(0, rows);
      for (int row = 0; row < rows; row++) {
        if (random.nextDouble() >= nullShare) {
          RandomRows.set(column, field.type(), row, pool[random.nextInt(distinct)], unit);
        }
      }
    }
    return batch;
  }

  private static List<List<Object>> expected(Batch batch) {
    List<List<Object>> rows = IntStream.range(0, batch.rows()).mapToObj(batch::row).toList();
    rows.forEach(
        row -> row.replaceAll(v -> v instanceof BigDecimal sum ? (Object) sum.doubleValue() : v));
    return rows;
  }

  private void assertBothReadersAgree(Batch batch, TimeUnit unit) throws Exception {
    assertBothReadersGet(batch, write(EVERY_TYPE, unit, 2, List.of(batch)));
  }

  static void assertBothReadersGet(Batch batch, Path file) throws SQLException {
    String query =
        "SELECT * REPLACE (epoch_ns(a_TIME) AS a_TIME, a_BOOLEAN::BIGINT AS a_BOOLEAN) FROM '"
            + file
            + "'";

    assertThat(ParquetReaderTest.read(file)).isEqualTo(expected(batch));
    assertThat(DuckDb.query(query)).isEqualTo(expected(batch));
  }

  @ParameterizedTest(name = "{0} rows of {1} values, {2} null")
  @CsvSource({
    "0, 1, 0",
    "1, 1, 0",
    "9, 1, 0.5",
    "100, 5, 1",
    "129, 2, 0",
    "1001, 200, 0.1",
    "3000, 9000, 0.1",
    "40000, 3000, 0",
    "70000, 1, 0.99997",
    "270000, 500, 0.9"
  })
  void twoReadersGetBackWhatWasWritten(int rows, int distinct, double nullShare) throws Exception {
    assertBothReadersAgree(
        random(rows, distinct, nullShare, TimeUnit.NANOSECONDS), TimeUnit.NANOSECONDS);
  }

  @ParameterizedTest
  @EnumSource(names = {"MILLISECONDS", "MICROSECONDS"})
  void timesKeepTheirValueInACoarserUnit(TimeUnit unit) throws Exception {
    assertBothReadersAgree(random(500, 500, 0.1, unit), unit);
  }

  @Test
  void theFooterHasEachColumnsBoundsAndNulls() throws IOException, SQLException {
    Batch batch = random(1_000, 50, 0.1, TimeUnit.MICROSECONDS);
    Path file = write(EVERY_TYPE, TimeUnit.MICROSECONDS, 2, List.of(batch));

    for (String name : EVERY_TYPE.names()) {
      String listed =
          """
          SELECT stats_min_value, stats_max_value, stats_null_count
          FROM parquet_metadata('%s') WHERE path_in_schema = '%s'
          """
              .formatted(file, name);
      String found =
          """
          SELECT list_min(v)::TEXT, list_max(v)::TEXT, len(v) - list_count(v)
          FROM (SELECT list(%s) AS v FROM '%s')
          """
              .formatted(name, file);
      assertThat(DuckDb.query(listed)).isEqualTo(DuckDb.query(found));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bids[0].price", "Last Price", "価格"})
  void aColumnKeepsAnyName(String name) throws IOException {
    Schema schema = Schema.of(new Field(name, Type.INTEGER));
    Batch batch = new Batch(schema, List.of(new LongColumn(7)), 1);
    Path file = write(schema, TimeUnit.MILLISECONDS, 1, List.of(batch));

    assertThat(ParquetReaderTest.read(file, schema.field(0))).containsExactly(List.of(7L));
  }

  @Test
  void theBytesDependOnNeitherThreadsNorPieces() throws IOException {
    Batch whole = random(280_000, 20, 0.1, TimeUnit.NANOSECONDS);
    List<Batch> pieces = new ArrayList<>(List.of(whole.emptyCopy()));
    for (int from = 0; from < whole.rows(); from += 700) {
      pieces.add(whole.emptyCopy());
      pieces.getLast().append(whole, from, from + 700);
    }

    assertThat(write(EVERY_TYPE, TimeUnit.NANOSECONDS, 3, pieces))
        .hasSameBinaryContentAs(write(EVERY_TYPE, TimeUnit.NANOSECONDS, 1, List.of(whole)));
  }
}
