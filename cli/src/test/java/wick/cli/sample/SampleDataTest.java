package wick.cli.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.UsageException;
import wick.data.WickException;

class SampleDataTest {
  private static final SampleData TUTORIAL = new SampleData(SampleData.DEFAULT_SEED, 1);
  private static final SampleData SPARSE = new SampleData(SampleData.DEFAULT_SEED, 0.01);

  @TempDir Path dir;

  private record Quote(String pair, LocalDateTime time, double bid, double ask) {
    private static final Pattern LINE =
        Pattern.compile("[A-Z]{3}/[A-Z]{3},\\d{8} [\\d:]{8}\\.\\d{3}(,\\d+\\.\\d{5}){2}");
    private static final DateTimeFormatter TIME =
        DateTimeFormatter.ofPattern("uuuuMMdd HH:mm:ss.SSS", Locale.ROOT);

    static Quote parse(String line) {
      assertThat(LINE.matcher(line).matches()).as(line).isTrue();
      String[] cells = line.split(",", -1);
      return new Quote(
          cells[0],
          LocalDateTime.parse(cells[1], TIME),
          Double.parseDouble(cells[2]),
          Double.parseDouble(cells[3]));
    }
  }

  @Test
  void writesTwentyFourArchivesAndTheirDataToml() throws IOException {
    List<Long> progress = new ArrayList<>();
    SampleData.Written written = SPARSE.writeTo(dir, 2, progress::add);

    long lines = 0;
    for (PairMonth month : SPARSE.months(2)) {
      try (ZipFile zip = new ZipFile(written.folder().resolve(month.name() + ".zip").toFile())) {
        assertThat(zip.stream().map(ZipEntry::getName)).containsExactly(month.name() + ".csv");
        assertThat(zip.getInputStream(zip.entries().nextElement())).hasContent(csv(month));
      }
      lines += csv(month).lines().count();
    }
    assertThat(written).isEqualTo(new SampleData.Written(dir.resolve("currency_data"), 24, lines));
    assertThat(written.folder().toFile().list())
        .hasSize(24)
        .contains("EUUUDD-2020-01.zip", "UDDJPP-2020-12.zip");
    assertThat(progress).isEqualTo(LongStream.rangeClosed(1, 24).boxed().toList());
    assertThat(dir.resolve("Data.toml"))
        .content()
        .contains("name = \"username/currency_data\"", "path = \"@__DIR__/currency_data\"");
  }

  @Test
  void densityOneCoversEveryWeekdayAndNoWeekend() throws IOException {
    Set<Map.Entry<String, LocalDate>> days = new HashSet<>();
    int ticks = 0;
    for (PairMonth month : TUTORIAL.months(2)) {
      for (Quote quote : quotes(month)) {
        days.add(Map.entry(quote.pair(), quote.time().toLocalDate()));
        ticks++;
      }
    }
    assertThat(days)
        .hasSize(524)
        .extracting(day -> day.getValue().getDayOfWeek())
        .doesNotContain(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
    assertThat(ticks).isBetween(900_000, 910_000);
  }

  @Test
  void ticksAreTwentyToEightySecondsApartWithANarrowSpread() throws IOException {
    List<Quote> january = quotes(TUTORIAL.months(1).getFirst());
    assertThat(january.getFirst().time()).isEqualTo("2020-01-01T00:00");
    assertThat(january.getFirst().bid()).isEqualTo(1.3);
    for (int i = 1; i < january.size(); i++) {
      Quote quote = january.get(i);
      Duration gap = Duration.between(january.get(i - 1).time(), quote.time());
      assertThat(gap.toMillis() % Duration.ofDays(2).toMillis()).isBetween(20_000L, 80_000L);
      assertThat(quote.ask() - quote.bid()).isBetween(0.0, 0.000021);
    }
  }

  @Test
  void eachMonthContinuesFromTheLastBid() throws IOException {
    List<PairMonth> year = SPARSE.months(1);
    for (int i = 1; i < year.size(); i++) {
      assertThat(quotes(year.get(i)).getFirst().bid())
          .isEqualTo(quotes(year.get(i - 1)).getLast().bid());
    }
  }

  @Test
  void theSeedAloneDecidesTheBytes() {
    Path first = SPARSE.writeTo(dir.resolve("first"), 1, _ -> {}).folder();
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      Path second = SPARSE.writeTo(dir.resolve("second"), 5, _ -> {}).folder();
      for (String name : first.toFile().list()) {
        assertThat(second.resolve(name)).hasSameBinaryContentAs(first.resolve(name));
      }
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  @Test
  void anotherSeedGivesOtherTicks() throws IOException {
    assertThat(csv(new SampleData(1, 0.01).months(1).getFirst()))
        .isNotEqualTo(csv(SPARSE.months(1).getFirst()));
  }

  @Test
  void morePairsLeaveTheFirstOnesAsTheyWere() throws IOException {
    List<PairMonth> many = SPARSE.months(20);
    assertThat(many).extracting(PairMonth::name).hasSize(240).doesNotHaveDuplicates();
    assertThat(csv(many.get(23))).isEqualTo(csv(SPARSE.months(2).getLast()));
    assertThat(quotes(many.getLast())).isNotEmpty();
  }

  @Test
  void theLeastDensityStillGivesATickAMonth() {
    assertThat(new SampleData(1, Double.MIN_VALUE).writeTo(dir, 2, _ -> {}).ticks()).isEqualTo(24);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
  void densityMustBePositive(double density) {
    assertThatThrownBy(() -> new SampleData(1, density)).isInstanceOf(UsageException.class);
  }

  @Test
  void replacesItsOwnOutput() {
    SampleData.Written before = SPARSE.writeTo(dir, 2, _ -> {});
    SampleData.Written after = new SampleData(1, 0.02).writeTo(dir, 2, _ -> {});
    assertThat(after.ticks()).isGreaterThan(before.ticks());
    assertThat(after.folder().toFile().list()).hasSize(24);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Data.toml", "currency_data/UDDJPP-2020-12.zip"})
  void writesNothingWhereAFileIsTheUsers(String name) throws IOException {
    Path folder = Files.createDirectory(dir.resolve("currency_data"));
    Path file = Files.writeString(dir.resolve(name), "mine");
    assertRefused(file);
    assertThat(file).hasContent("mine");
    assertThat(folder.resolve("EUUUDD-2020-01.zip")).doesNotExist();
  }

  @Test
  void keepsTheUsersOwnArchive() throws IOException {
    Path file = Files.createDirectory(dir.resolve("currency_data")).resolve("EUUUDD-2020-03.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("EUUUDD-2020-03.csv"));
    }
    assertRefused(file);
  }

  @Test
  void keepsADataTomlThatTheUserAddedTo() throws IOException {
    SPARSE.writeTo(dir, 2, _ -> {});
    assertRefused(Files.writeString(dir.resolve("Data.toml"), "[[datasets]]\n", APPEND));
  }

  @Test
  void saysWhenTheFolderCannotBeMade() throws IOException {
    Path file = Files.createFile(dir.resolve("file"));
    assertThatThrownBy(() -> SPARSE.writeTo(file, 2, _ -> {}))
        .isInstanceOf(WickException.class)
        .hasMessageContaining("cannot create the folder");
  }

  private void assertRefused(Path file) {
    assertThatThrownBy(() -> SPARSE.writeTo(dir, 2, _ -> {}))
        .isInstanceOf(WickException.class)
        .hasMessageContaining(file + " already exists");
  }

  private static List<Quote> quotes(PairMonth month) throws IOException {
    return csv(month).lines().map(Quote::parse).toList();
  }

  private static String csv(PairMonth month) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    month.writeCsv(out);
    return out.toString(UTF_8);
  }
}
