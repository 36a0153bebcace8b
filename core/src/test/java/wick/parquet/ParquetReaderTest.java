package wick.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Times;
import wick.data.Type;
import wick.data.WickException;

class ParquetReaderTest {
  private static final long NOON = Times.of(Instant.parse("2020-01-02T12:00:00Z"));

  @TempDir Path folder;

  private Path export(String query, String options) throws SQLException {
    Path file = folder.resolve("in.parquet");
    DuckDb.export(query, file, options);
    return file;
  }

  private static String ticks(int count) {
    return "SELECT i AS id, 'S' || i % 7 AS sym, i / 8 AS price FROM range(" + count + ") t(i)";
  }

  static List<List<Object>> read(Path file, Field... retyped) {
    try (ParquetReader reader = ParquetReader.open(file)) {
      Schema wanted = reader.schema();
      for (Field field : retyped) {
        wanted = wanted.with(field);
      }
      reader.select(wanted, new Dictionary());
      List<Batch> batches = new ArrayList<>();
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        batches.add(batch);
      }
      return batches.stream().flatMap(b -> IntStream.range(0, b.rows()).mapToObj(b::row)).toList();
    }
  }

  static Object[][] values() {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    return new Object[][] {
      {"TIMESTAMPTZ '2020-01-02 13:00:00+01'", Type.TIME, NOON},
      {"TIMESTAMP_MS '2020-01-02 12:00:00.001'", Type.TIME, NOON + Times.MILLI},
      {"TIMESTAMP_NS '2020-01-02 12:00:00.000000001'", Type.TIME, NOON + 1},
      {"DATE '2020-01-02'", Type.TIME, NOON - 12 * Times.HOUR},
      {"TIME '09:30:00.5'", Type.TEXT, "09:30:00.500000000"},
      {"(-3)::TINYINT", Type.INTEGER, -3L},
      {"4294967295::UINTEGER", Type.INTEGER, 4_294_967_295L},
      {"9223372036854775807::UBIGINT", Type.INTEGER, Long.MAX_VALUE},
      {"18446744073709551615::UBIGINT", Type.TEXT, "18446744073709551615"},
      {"1.12345::FLOAT", Type.DOUBLE, 1.12345},
      {"'NaN'::DOUBLE", Type.DOUBLE, null},
      {"1.1::DECIMAL(4, 2)", Type.DOUBLE, 1.1},
      {"-1.12345::DECIMAL(38, 5)", Type.DOUBLE, -1.12345},
      {"-43251.123::DECIMAL(38, 30)", Type.DOUBLE, -43251.123},
      {"true", Type.BOOLEAN, 1L},
      {"'é'", Type.TEXT, "é"},
      {"'buy'::ENUM('buy', 'sell')", Type.TEXT, "buy"},
      {"'" + uuid + "'::UUID", Type.TEXT, uuid}
    };
  }

  @ParameterizedTest
  @MethodSource("values")
  void eachFlatTypeReadsAsOneOfWicks(String sql, Type type, Object value) throws SQLException {
    Path file = export("SELECT unnest([" + sql + ", NULL]) AS v", "");

    try (ParquetReader reader = ParquetReader.open(file)) {
      assertThat(reader.schema()).isEqualTo(Schema.of(new Field("v", type)));
    }
    assertThat(read(file)).extracting(List::getFirst).containsExactly(value, null);
  }

  @Test
  void sparksTimestampsRead() throws Exception {
    Path file = Path.of(ParquetReaderTest.class.getResource("int96.parquet").toURI());

    assertThat(read(file)).extracting(List::getFirst).containsExactly(NOON + 1, null, -1L);
  }

  @Test
  void aFloatReadsAsItsShortestDecimalWhateverCameBefore() throws SQLException {
    String floats =
        "SELECT (hash(i) % 10 ** (1 + i % 9) / 10 ** (i // 20 % 12))::FLOAT FROM range(9000) t(i)";
    Path file = export(floats, "");

    assertThat(read(file))
        .isEqualTo(
            DuckDb.query(floats).stream()
                .map(row -> List.of(Double.valueOf(row.getFirst().toString())))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4", "uncompressed"})
  void rowsComeInFileOrderUnderEveryCommonCodec(String codec) throws SQLException {
    Path file = export(ticks(50_000), ", ROW_GROUP_SIZE 20000, COMPRESSION " + codec);

    assertThat(read(file, new Field("sym", Type.SYMBOL))).isEqualTo(DuckDb.query(ticks(50_000)));
  }

  @Test
  void columnsReadAsWiderTypes() throws SQLException {
    Path file = export("SELECT 700 AS a, 7 AS b, 1e-7 AS c, DATE '2020-01-02' AS d, true AS e", "");

    assertThat(
            read(
                file,
                new Field("a", Type.SYMBOL),
                new Field("b", Type.DOUBLE),
                new Field("c", Type.TEXT),
                new Field("d", Type.TEXT),
                new Field("e", Type.SYMBOL)))
        .containsExactly(List.of("700", 7.0, "0.0000001", "2020-01-02T00:00:00Z", "true"));
  }

  @Test
  void theFooterSaysWhatIsUnreadAndWhatIsWallTime() throws SQLException {
    String query =
        "SELECT now() AS utc, now()::TIMESTAMP AS wall, [1] AS list, {'a': 1, 'b': 2} AS pair";

    try (ParquetReader reader = ParquetReader.open(export(query, ""))) {
      assertThat(reader.rows()).isEqualTo(1);
      assertThat(reader.unreadColumns()).containsExactly("list", "pair");
      assertThat(reader.schema().names()).filteredOn(reader::isWallTime).containsExactly("wall");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"(1 / 0)::DOUBLE | a value is infinite", "DATE '9999-12-31' | a time is outside"})
  void aValueThatWickCannotHoldIsRefusedWithItsColumn(String sql, String fault)
      throws SQLException {
    Path file = export("SELECT " + sql + " AS v", "");

    assertThatThrownBy(() -> read(file)).hasMessageStartingWith("column \"v\": " + fault);
  }

  @Test
  void aCutFileIsRefused() throws Exception {
    Path file = export(ticks(300), "");
    byte[] whole = Files.readAllBytes(file);

    for (int length : new int[] {0, 4, whole.length / 2, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> read(file))
          .isInstanceOf(WickException.class)
          .hasMessageContaining("cut short");
    }
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void damageToAnyByteGivesRowsOrAMessageAndNeverAHang() throws Exception {
    Path file = export(ticks(30), ", COMPRESSION uncompressed");
    byte[] whole = Files.readAllBytes(file);

    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      Files.write(file, damaged);
      try {
        assertThat(read(file)).hasSize(30);
      } catch (WickException e) {
        assertThat(e.remedy()).isNotEmpty();
      }
    }
  }
}
