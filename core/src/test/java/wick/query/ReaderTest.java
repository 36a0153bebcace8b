package wick.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.testing.Seeds.pick;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import wick.data.Resources;
import wick.data.WickException;
import wick.data.Zone;
import wick.sort.Order;
import wick.testing.Seeds;
import wick.testing.Values;

class ReaderTest {
  private static final Query COLUMNS =
      new Query(
          Selection.ALL,
          Zone.UTC,
          List.of(),
          null,
          false,
          List.of("time", "sym", "price", "size", "id", "note"),
          Order.SYM,
          Query.NO_LIMIT);
  private static final Resources ONE_CHUNK = new Resources(1, 1 << 20, 1 << 26);
  private static final String GOOD_ROW = "2024-05-14T12:00:00Z,A,1.25,7\n";

  @Test
  void theFastReaderEqualsThePlainReadingForAnyResources() {
    Seeds.each(
        200,
        random -> {
          MessyFile file = new MessyFile(random, pick(random, 1, 25, 80, 250), 0);
          try (Folder folder = new Folder()) {
            folder.add(pick(random, "ticks.csv", "ticks.csv.gz"), file.text());
            Values.assertSame(folder.rows(COLUMNS, Seeds.resources(random)), file.ticks());
          }
        });
  }

  @Test
  void badRowsAreFoundOnTheirOwnLinesWhateverTheResources() {
    Seeds.each(
        70,
        random -> {
          MessyFile file = new MessyFile(random, 150, pick(random, 3, 30));
          try (Folder folder = new Folder()) {
            String name = pick(random, "ticks.csv", "ticks.csv.gz");
            folder.add(name, file.text());

            Folder.Result result =
                folder.ask(COLUMNS, Folder.SKIP_BAD_ROWS, Seeds.resources(random));

            assertThat(result.rejects()).map(reject -> reject.get(1)).isEqualTo(file.badLines());
            Values.assertSame(result.rows(), file.ticks());
            assertThat(result).isEqualTo(folder.ask(COLUMNS, Folder.SKIP_BAD_ROWS, ONE_CHUNK));
            for (List<Object> first : result.rejects().stream().limit(1).toList()) {
              assertThatThrownBy(() -> folder.rows(COLUMNS, Seeds.resources(random)))
                  .isInstanceOf(WickException.class)
                  .hasMessageContaining(name + ":" + first.get(1) + ": " + first.get(2));
            }
          }
        });
  }

  @Test
  void theFirstFilesBadRowIsReportedThoughLaterFilesFailSooner() {
    try (Folder folder = new Folder()) {
      folder.add("a.csv", longFile(20_000, "2024-05-14T12:00:00Z,A,bad,7"));
      folder.add("b.csv", longFile(1_000, "2024-05-14T12:00:00Z,A,bad,7"));
      folder.add("c.csv", longFile(900, "2024-05-14T12:00:00Z,A,1,text"));
      for (int run = 0; run < 15; run++) {
        assertThatThrownBy(() -> folder.rows(Folder.TICKS, new Resources(3, 40_000, 1 << 26)))
            .hasMessageContaining("a.csv:20002");
      }
    }
  }

  @Test
  void aColumnWidensTheSameWayWhicheverFileIsReadSooner() {
    try (Folder folder = new Folder()) {
      folder.add("a.csv", longFile(20_000, "2024-05-14T12:00:01Z,B,1,0700"));
      folder.add("b.csv", longFile(30, "2024-05-14T12:00:01Z,A,1,2.5").replace(",A,", ",AA,"));
      for (int threads = 1; threads <= 3; threads++) {
        List<List<Object>> rows = folder.rows(Folder.TICKS, new Resources(threads, 4_000, 1 << 26));
        assertThat(rows.getLast()).endsWith("0700");
      }
    }
  }

  @Test
  void aCellThatIsNearlyRightIsJudgedAsThePlainParsersJudgeIt() {
    Seeds.each(
        60,
        random -> {
          Spellings.TimePattern pattern = Spellings.timePattern(random);
          PlainlyRead file = new PlainlyRead();
          for (int row = 0; row < 600; row++) {
            String time =
                pattern.write(
                    random,
                    Instant.ofEpochSecond(
                        1_715_644_800L + random.nextInt(200_000), random.nextInt(1_000_000_000)));
            String price = Spellings.number(random);
            time = row > 30 && row % 3 == 0 ? Spellings.nearMiss(random, time) : time;
            price = row > 30 && row % 3 == 1 ? Spellings.nearMiss(random, price) : price;
            file.add(time, price);
          }
          file.assertFastReaderAgrees(ONE_CHUNK);
        });
  }

  @Test
  void anOpenQuoteSpoilsOnlyItsOwnRowWhereverChunksEnd() {
    try (Folder folder = new Folder()) {
      String open = GOOD_ROW.replace(",A", ",\"A");
      folder.add("ticks.csv", longFile(30, open + open + open + GOOD_ROW));
      for (int chunkBytes : List.of(3, 40, 64, 100, 1 << 20)) {
        Folder.Result result =
            folder.ask(Folder.TICKS, Folder.SKIP_BAD_ROWS, new Resources(2, chunkBytes, 1 << 26));

        assertThat(result.rows()).hasSize(31);
        assertThat(result.rejects()).map(reject -> reject.get(1)).containsExactly(32L, 33L, 34L);
        assertThat(result.rejects())
            .map(reject -> reject.get(2))
            .containsOnly("a quote is opened and never closed");
      }
    }
  }

  @Test
  void linesOfOneLengthMayStillHaveTheirCellsInDifferentPlaces() {
    Seeds.each(
        60,
        random -> {
          StringBuilder text = new StringBuilder("time,sym,price,size\n");
          List<List<Object>> expected = new ArrayList<>();
          String[] shapes = {
            "%d.5,%d", " %d.,%d", "%d. ,%d", "\"%d\",%d", "%d,%d.5", "%d,  %d", "-%d,%d\r"
          };
          String usual = pick(random, shapes);
          int odd = random.nextInt(200);
          for (int row = 0; row < 150; row++) {
            Instant time = Instant.ofEpochSecond(1_715_688_000L + row);
            String numbers =
                String.format(
                    Locale.ROOT,
                    row == odd ? pick(random, shapes) : usual,
                    random.nextInt(100, 999),
                    random.nextInt(10, 99));
            text.append(time).append(",A,").append(numbers).append('\n');
            String[] cells = numbers.replace("\"", "").split(",", -1);
            expected.add(Values.row(time, "A", Double.valueOf(cells[0]), Double.valueOf(cells[1])));
          }
          try (Folder folder = new Folder()) {
            folder.add("ticks.csv", text.toString());
            Values.assertSame(folder.rows(Folder.TICKS, Seeds.resources(random)), expected);
          }
        });
  }

  private static String longFile(int goodRows, String lastRow) {
    return "time,sym,price,id\n" + GOOD_ROW.repeat(goodRows) + lastRow;
  }
}
