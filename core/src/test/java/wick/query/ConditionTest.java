package wick.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Resources;
import wick.data.UsageException;
import wick.data.Zone;

class ConditionTest {
  private static final String FILE =
      """
      time,sym,price,venue,id,odd
      2024-05-14T12:00:01Z,A,1,X,9007199254740992,true
      2024-05-14T12:00:02Z,B,2.5,"X,Y",9007199254740993,false
      2024-05-14T12:00:03Z,C,-3,a=b,-1,true
      2024-05-14T12:00:04Z,D,,,,
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          price>=1                   | AB
          price < 1                  | C
          price<=-3                  | C
          Price == 2.50              | B
          price<>1                   | BC
          venue=X,Y                  | A
          venue="X,Y"                | B
          venue="a=b"                | C
          venue!=X, Z                | BC
          sym>B                      | CD
          id=9007199254740993        | B
          id<-0.5                    | C
          odd=TRUE                   | AC
          time>2024-05-14T12:00:02   | CD
          """)
  void aConditionKeepsTheRowsThatPassItAndNoNull(String condition, String symbols) {
    assertThat(symbolsWhere(condition)).isEqualTo(symbols);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "price",
        "=1",
        "price=",
        "price=>1",
        "price>1 and id<2",
        "price>cheap",
        "odd=1",
        "colour=red"
      })
  void anythingElseIsAUsageError(String condition) {
    assertThatThrownBy(() -> symbolsWhere(condition)).isInstanceOf(UsageException.class);
  }

  private static String symbolsWhere(String condition) {
    Selection selection =
        new Selection(
            List.of(), Long.MIN_VALUE, Long.MAX_VALUE, List.of(Condition.parse(condition)), null);
    try (Folder folder = new Folder()) {
      folder.add("ticks.csv", FILE);
      return folder.rows(Folder.query(selection, Zone.UTC, null), Resources.ofMachine()).stream()
          .map(row -> (String) row.get(1))
          .collect(joining());
    }
  }
}
