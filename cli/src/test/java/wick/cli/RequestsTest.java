package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/// Requests that cannot be met as they stand.
class RequestsTest extends WithFolder {
  @Test
  void aColumnThatVariesWithinAFileKeepsNoViewsApart() {
    file(
        "a.csv",
        "time,sym,price,side\n2024-05-14T10:00:00Z,A,1,buy\n2024-05-14T10:00:01Z,A,2,sell\n");
    file("b.csv", "time,sym,price,side,id\n2024-05-14T10:00:00Z,A,1,buy,7\n");

    wick("bars --every 1d --by side,sym", dir).refused("two views");
    assertThat(wick("bars --every 1d --by file,sym", dir).column("count"))
        .containsExactly("2", "1");
  }

  @Test
  void neighbouringDaysTheWrongWayRoundAreRefused() {
    Path file = file("a.csv", HEADER + trades("A", 3));

    wick("ticks --from 2024-05-15 --to 2024-05-14", file).failed(2, "swap them");
    assertThat(wick("ticks --from 2024-05-14 --to 2024-05-14", file).rows()).hasSize(3);
    assertThat(wick("ticks --from 2024-05-14 --before 2024-05-14", file).rows()).isEmpty();
  }

  @Test
  void aBoundPastTheYearsThatAreKeptNamesThem() {
    wick("ticks --to 9999-12-31", file("a.csv", HEADER)).failed(2, "1678 to 2261");
  }

  @Test
  void aBadConstantIsBlamedOnItsFlag() {
    Path file = file("a.csv", HEADER + trades("A", 3));

    wick("ticks --set size=x", file).failed(2, "--set cannot give size");
    wick("ticks --set sym=", file).failed(2, "--set cannot give sym");
    wick("ticks --set date=zz", file).failed(2, "--set cannot give date");
  }

  @Test
  void standardInputCannotBeGivenTwice() {
    wick("ticks - -").failed(2, "only once");
  }

  @Test
  void aWordIsFoundInAColumnWhoseFirstRowsAreNumbers() {
    String numbers = lines(100, row -> "2024-05-14T10:00:00Z,A,1," + row);
    Path file = file("a.csv", "time,sym,price,cond\n" + numbers + "2024-05-14T11:00:00Z,A,2,odd\n");

    assertThat(wick("ticks --where cond=odd", file).rows())
        .containsExactly("2024-05-14T11:00:00Z,A,2,odd");
  }

  @Test
  void aDateWithNoTimeOfDayIsABadRow() {
    Path file = file("a.csv", "date,time,price\n2024-05-14,10:00:00,1\n2024-05-14,,2\n");

    wick("ticks", file).refused("a.csv:3", "no time");
  }

  @Test
  void aDaysShortLastBarRollsUpIntoItsDay() {
    String ticks =
        lines(2 * 1440, minute -> (1_715_644_800 + 60 * minute) + ",A," + (1 + minute) + ",1");
    Path file = file("a.csv", HEADER + ticks);
    Path bars = file("b.csv", wick("bars --every 7m", file).result());

    assertThat(wick("bars --every 1d --columns time,open,close,volume", bars).rows())
        .containsExactly("2024-05-14T00:00:00Z,1,1440,1440", "2024-05-15T00:00:00Z,1441,2880,1440");
  }

  @Test
  void theMidOfTradesAsksForTheBid() {
    wick("bars --every 1d --price mid", file("a.csv", HEADER + trades("A", 3)))
        .refused("no column \"bid\"");
  }

  @Test
  void aBoundKeepsOrDropsAnInputBarWholeByItsStart() {
    Path bars =
        file(
            "a.csv",
            "time,sym,open,high,low,close,volume\n"
                + lines(
                    4, row -> "2024-05-14T10:" + (15 + 5 * row) + ":00Z,A,1,3,1,2," + (1 << row)));

    Run run =
        wick(
            "bars --every 1h --input-every 5m --input-label end",
            "--from 2024-05-14T10:12 --before 2024-05-14T10:22",
            bars);

    assertThat(run.column("volume")).containsExactly("6");
  }
}
