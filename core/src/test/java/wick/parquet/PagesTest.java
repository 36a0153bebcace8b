package wick.parquet;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.testing.Seeds.pick;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;
import wick.data.TextColumn;
import wick.data.Type;
import wick.testing.Seeds;

class PagesTest {
  private final PageWriter writer = new PageWriter();
  private final PageReader reader = new PageReader();
  private Path file;

  private interface Property {
    void check(Random random) throws IOException, SQLException;
  }

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("ticks.parquet");
  }

  @AfterEach
  void close() {
    writer.close();
    reader.close();
  }

  private static void forSeeds(int count, Property property) {
    Seeds.each(
        count,
        random -> {
          try {
            property.check(random);
          } catch (IOException | SQLException e) {
            throw new AssertionError(e);
          }
        });
  }

  private PageIndex write(Batch rows, int from, int to, TimeUnit unit) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      return stored(
          writer.write(rows, from, to, unit, from % 2 == 0 ? Grain.COARSE : Grain.FINE, out));
    }
  }

  /// A new index, by way of the stored form.
  private static PageIndex stored(PageIndex index) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    index.encode(new DataOutputStream(bytes));
    bytes.write(7);
    ByteBuffer in = ByteBuffer.wrap(bytes.toByteArray());
    PageIndex decoded = PageIndex.decode(in);
    assertThat(in.remaining()).isOne();
    return decoded;
  }

  private Batch readAll(PageIndex index) throws IOException {
    Batch all = Batch.empty(index.schema(), new Dictionary());
    all.resize(index.firstRow(index.pages()));
    try (FileChannel channel = FileChannel.open(file)) {
      for (int page = 0; page < index.pages(); page++) {
        int from = index.firstRow(page);
        int to = index.firstRow(page + 1);
        for (int column = 0; column < index.schema().size(); column++) {
          reader.read(channel::read, index, page, column, from, to, all.column(column), from);
        }
      }
    }
    return all;
  }

  private static List<List<Object>> rows(Batch batch, int from, int to) {
    return IntStream.range(from, to).mapToObj(batch::row).toList();
  }

  private static List<List<Object>> rows(Batch batch) {
    return rows(batch, 0, batch.rows());
  }

  private static List<Object> values(Column column, int from, int to) {
    return IntStream.range(from, to).mapToObj(column::get).toList();
  }

  @Test
  void whatWasWrittenReadsBack() {
    forSeeds(
        30,
        random -> {
          TimeUnit unit = pick(random, SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS);
          int count = pick(random, 0, 1, 2, 129, 130, 1_000, 16_385, 50_000, 270_000);
          int from = random.nextInt(3);
          Batch batch = RandomRows.of(random, from + count + random.nextInt(3), unit);

          PageIndex index = write(batch, from, from + count, unit);

          assertThat(index.schema()).isEqualTo(batch.schema());
          assertThat(index.timeUnit()).isEqualTo(unit);
          assertThat(rows(readAll(index))).isEqualTo(rows(batch, from, from + count));
        });
  }

  @Test
  void anyRangeOfAnyPageReadsInAnyOrder() {
    forSeeds(
        20,
        random -> {
          Batch batch = RandomRows.of(random, pick(random, 5, 700, 40_000), MICROSECONDS);
          PageIndex index = write(batch, 0, batch.rows(), MICROSECONDS);
          try (FileChannel channel = FileChannel.open(file)) {
            for (int round = 0; round < 100; round++) {
              checkRange(random, batch, index, channel);
            }
          }
        });
  }

  private void checkRange(Random random, Batch batch, PageIndex index, FileChannel channel)
      throws IOException {
    int page = random.nextInt(index.pages());
    int column = random.nextInt(index.schema().size());
    int from = random.nextInt(index.firstRow(page), index.firstRow(page + 1) + 1);
    int to = random.nextInt(from, index.firstRow(page + 1) + 1);
    Type type = index.schema().field(column).type();
    boolean isText = type == Type.SYMBOL || type == Type.TEXT;
    Column into = Column.of(isText ? pick(random, Type.SYMBOL, Type.TEXT) : type, new Dictionary());
    int end = 1 + to - from;
    into.reserve(end + 1);
    into.setNulls(0, end + 1);

    reader.read(channel::read, index, page, column, from, to, into, 1);

    assertThat(values(into, 1, end)).isEqualTo(values(batch.column(column), from, to));
    assertThat(into.isNull(0) && into.isNull(end)).isTrue();
  }

  @Test
  void twoOtherReadersGetTheSameRows() {
    forSeeds(
        16,
        random -> {
          TimeUnit unit = pick(random, MILLISECONDS, MICROSECONDS, NANOSECONDS);
          Batch batch = RandomRows.of(random, pick(random, 0, 1, 130, 17_000, 50_000), unit);

          write(batch, 0, batch.rows(), unit);

          ParquetWriterTest.assertBothReadersGet(batch, file);
        });
  }

  @Test
  void wideRowsEndPagesAndRowGroupsEarly() throws IOException, SQLException {
    Batch batch = Batch.empty(Schema.of(new Field("note", Type.TEXT)), new Dictionary());
    batch.resize(200);
    for (int row = 0; row < batch.rows(); row++) {
      ((TextColumn) batch.column(0)).set(row, row + "x".repeat(row == 7 ? 3_000_000 : 100_000));
    }

    PageIndex index = write(batch, 0, batch.rows(), NANOSECONDS);

    assertThat(index.pages()).isGreaterThan(5);
    assertThat(DuckDb.query("SELECT num_row_groups FROM parquet_file_metadata('" + file + "')"))
        .containsExactly(List.of(2L));
    assertThat(rows(readAll(index))).isEqualTo(rows(batch));
  }

  @Test
  void damageToAnyByteIsReportedOrHarmless() throws IOException {
    Batch batch = RandomRows.of(new Random(3), 40, MILLISECONDS);
    PageIndex index = write(batch, 0, batch.rows(), MILLISECONDS);
    byte[] sound = Files.readAllBytes(file);

    int reported = 0;
    for (int at = 0; at < sound.length; at++) {
      byte[] flipped = sound.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, at))) {
        Files.write(file, damaged);
        try {
          assertThat(rows(readAll(stored(index)))).isEqualTo(rows(batch));
        } catch (IOException e) {
          assertThat(e).hasMessageMatching("the file ends before .*|.* match its checksum");
          reported++;
        }
      }
    }
    assertThat(reported).isPositive();
  }

  @Test
  void aChunkMayGoFromIdsToNullsToIdsToNoDictionary() throws IOException, SQLException {
    Batch batch = Batch.empty(RandomRows.SCHEMA, new Dictionary());
    batch.addNulls(5 * Cuts.PAGE_ROWS);
    for (Field field : batch.schema().fields()) {
      for (int row = 0; row < batch.rows(); row++) {
        int page = row / Cuts.PAGE_ROWS;
        if (page != 1) {
          long value = page == 3 ? row : row % 7;
          RandomRows.set(batch.column(field.name()), field.type(), row, value, NANOSECONDS);
        }
      }
    }

    PageIndex index = write(batch, 0, batch.rows(), NANOSECONDS);

    assertThat(rows(readAll(index))).isEqualTo(rows(batch));
    ParquetWriterTest.assertBothReadersGet(batch, file);
  }

  @Test
  void aWalkOfQuotesStaysSmall() throws IOException {
    Schema schema =
        Schema.of(
            new Field("time", Type.TIME),
            new Field("bid", Type.DOUBLE),
            new Field("ask", Type.DOUBLE));
    Batch quotes = Batch.empty(schema, new Dictionary());
    quotes.resize(Cuts.GROUP_ROWS);
    Random random = new Random(1);
    long millis = 0;
    double pips = 110_000;
    for (int row = 0; row < quotes.rows(); row++) {
      millis += random.nextInt(400, 1_500);
      pips += 3 * random.nextGaussian();
      quotes.longs("time")[row] = MILLISECONDS.toNanos(millis);
      quotes.doubles("bid")[row] = Math.rint(pips) / 1e5;
      quotes.doubles("ask")[row] = Math.rint(pips + random.nextDouble()) / 1e5;
    }

    write(quotes, 0, quotes.rows(), MILLISECONDS);

    assertThat((double) Files.size(file) / quotes.rows()).isLessThan(3.6);
  }

  @Test
  void rowsOutsideThePageAreRefused() throws IOException {
    Batch batch = RandomRows.of(new Random(1), 10, NANOSECONDS);
    PageIndex index = write(batch, 0, 5, NANOSECONDS);

    try (FileChannel channel = FileChannel.open(file)) {
      assertThatThrownBy(() -> reader.read(channel::read, index, 0, 0, 0, 6, batch.column(0), 0))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }
}
