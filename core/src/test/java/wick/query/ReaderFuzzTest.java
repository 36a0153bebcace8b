package wick.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.WickException;
import wick.parquet.ParquetWriter;
import wick.read.Source;
import wick.read.layout.Hints;

/// Any bytes give a result or a refusal, and the same one however the work is cut up.
///
/// The build runs the generated seeds alone. `bin/fuzz` lets Jazzer go on from them.
class ReaderFuzzTest {
  private static final Duration HANG = Duration.ofMinutes(1);
  private static final Resources ONE_CHUNK = new Resources(1, 1 << 20, 1 << 26);
  private static final Resources MANY_CHUNKS = new Resources(2, 61, 1 << 20);

  @MethodSource("texts")
  @FuzzTest
  void text(byte[] bytes) {
    // Local times take a path of their own.
    check(bytes, bytes.length % 4 == 0 ? ZoneId.of("America/Havana") : null);
  }

  @MethodSource("archives")
  @FuzzTest
  void archive(byte[] bytes) {
    check(bytes, null);
  }

  @MethodSource("parquets")
  @FuzzTest
  void parquet(byte[] bytes) {
    check(bytes, null);
  }

  private static void check(byte[] bytes, ZoneId inputZone) {
    assertTimeoutPreemptively(HANG, () -> compare(bytes, inputZone));
  }

  private static void compare(byte[] bytes, ZoneId inputZone) {
    try (Folder folder = new Folder()) {
      folder.hint(inputZone, null);
      folder.add("ticks", bytes);
      ReadPolicy policy = bytes.length % 3 == 0 ? ReadPolicy.STRICT : Folder.SKIP_BAD_ROWS;
      for (Query query : List.of(Folder.TICKS, Folder.bars("1d", ZoneOffset.UTC))) {
        assertThat(outcome(folder, query, policy, MANY_CHUNKS))
            .isEqualTo(outcome(folder, query, policy, ONE_CHUNK));
      }
    }
  }

  private static Object outcome(
      Folder folder, Query query, ReadPolicy policy, Resources resources) {
    try {
      return folder.ask(query, policy, resources);
    } catch (WickException e) {
      return e.getMessage();
    }
  }

  static Stream<byte[]> texts() {
    Stream<String> plain =
        Stream.of(
            "",
            "time,price,size\n2024-11-03 00:59:00,1.5,2\n2024-11-03 00:01:00,1.25,3\n",
            "EUR/USD,20200101 22:01:12.821,1.12106,1.12135\nEUR/USD,20200101 22:01:17.176,1.1212,1.12139\n",
            "date,open,high,low,close,volume\n14/05/2024,2,4,1,3,10\n15/05/2024,3,5,2,4,20\n",
            "time,open,high,low,close,count\n1715688000,2,4,1,3,10\n1715688060,3,5,2,4,20\n",
            "Title\r<DATE>\t<TIME>\t<BID>\t<ASK>\r2024.05.14\t12:00:00.120\t1.5\t1.75\r");
    Stream<String> messy =
        IntStream.range(0, 12)
            .mapToObj(
                seed -> new MessyFile(new Random(seed * 7919L), seed < 8 ? 3 : 36, 30).text());
    return Stream.concat(plain, messy).map(text -> text.getBytes(UTF_8));
  }

  static Stream<byte[]> archives() {
    return Archives.each(ticks(8).getBytes(UTF_8)).stream()
        .flatMap(ReaderFuzzTest::wholeAndDamaged);
  }

  static Stream<byte[]> parquets() {
    return Stream.of(1, 40).map(ReaderFuzzTest::parquetOf).flatMap(ReaderFuzzTest::wholeAndDamaged);
  }

  private static byte[] parquetOf(int rows) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    InputStream csv = new ByteArrayInputStream(ticks(rows).getBytes(UTF_8));
    try (Source source = Source.open(List.of("-"), Hints.NONE, csv, ONE_CHUNK);
        Answer answer =
            FileQueries.answer(source, Folder.TICKS, ReadPolicy.STRICT, Progress.NONE)) {
      ParquetWriter.write(answer.rows(), out, 1, _ -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static String ticks(int rows) {
    return Tick.csv(
        Tick.around(
            new Random(rows), Instant.parse("2024-05-14T12:00:00Z"), Duration.ofDays(1), rows));
  }

  private static Stream<byte[]> wholeAndDamaged(byte[] whole) {
    Random random = new Random(whole.length);
    List<byte[]> all = new ArrayList<>(List.of(whole, Arrays.copyOf(whole, whole.length * 3 / 4)));
    for (int i = 0; i < 8; i++) {
      all.add(whole.clone());
      all.getLast()[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
    }
    return all.stream();
  }
}
