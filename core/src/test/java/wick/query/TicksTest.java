package wick.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.testing.Seeds.pick;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.data.Resources;
import wick.data.WickException;
import wick.data.Zone;
import wick.sort.Order;
import wick.testing.ClockChanges;
import wick.testing.Seeds;
import wick.testing.Values;

class TicksTest {
  private static final Instant NOON = Instant.parse("2024-05-14T12:00:00Z");
  private static final Resources MACHINE = Resources.ofMachine();

  @Test
  void ticksComeOnceEachAndTiesKeepInputOrder() {
    Seeds.each(
        150,
        random -> {
          Tape tape = tape(random);
          boolean append = random.nextInt(3) == 0;
          Order order = pick(random, Order.values());
          long limit = random.nextInt(3) == 0 ? random.nextInt(60) : Query.NO_LIMIT;
          Query query =
              new Query(Selection.ALL, Zone.UTC, List.of(), null, false, List.of(), order, limit);
          Stream<Tick> ticks = tape.ticks(append).stream();
          Stream<Tick> ordered = order == Order.SYM ? bySymbol(ticks) : ticks;
          try (Folder folder = tape.write()) {
            Values.assertSame(
                folder.ask(query, new ReadPolicy(false, append), Seeds.resources(random)).rows(),
                ordered.limit(limit).map(Tick::row).toList());
          }
        });
  }

  @Test
  void aSelectionKeepsExactlyTheTicksThatPassIt() {
    Seeds.each(
        40,
        random -> {
          Tape tape = tape(random);
          Instant from = NOON.minusSeconds(900L * random.nextInt(3));
          Instant before = NOON.plusSeconds(900L * random.nextInt(3));
          List<Condition> where =
              List.of(Condition.parse("venue!=N,Q"), Condition.parse("size>=2.5"));
          Selection selection =
              new Selection(
                  List.of(), ClockChanges.nanos(from), ClockChanges.nanos(before), where, null);
          Stream<Tick> passing =
              tape.ticks(false).stream()
                  .filter(tick -> !tick.time().isBefore(from) && tick.time().isBefore(before))
                  .filter(tick -> !tick.venue().equals("N"))
                  .filter(tick -> tick.size() != null && tick.size().doubleValue() >= 2.5);
          try (Folder folder = tape.write()) {
            Values.assertSame(
                folder.rows(Folder.query(selection, Zone.UTC, null), Seeds.resources(random)),
                bySymbol(passing).map(Tick::row).toList());
          }
        });
  }

  @Test
  void aNoteCountsTheRepeats() {
    String row = NOON + ",A,1\n";
    try (Folder folder = new Folder()) {
      folder.add("a.csv", "time,sym,price\n" + row.repeat(2));
      folder.add("b.csv", "time,sym,price\n" + row.repeat(3));

      Folder.Result result = folder.ask(Folder.TICKS, ReadPolicy.STRICT, MACHINE);

      assertThat(result.rows()).hasSize(3);
      assertThat(result.notes()).singleElement().asString().contains("2 rows", "--append");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time,sym,price,id       | ACME,1,7    | time,sym,price,agg_id   | ACME,1,7   | file
          time,price,id           | 1,7         | time,sym,price,agg_id   | ACME,1,7   | file
          time,sym,price,exchange | ACME,1,spot | time,sym,price,exchange | ACME,1,fut | exchange
          """)
  void twoViewsAreRefusedUntilByOrAppendSaysWhatIsMeant(
      String header, String row, String otherHeader, String otherRow, String by) {
    try (Folder folder = new Folder()) {
      folder.add("ACME.csv", header + "\n" + NOON + "," + row);
      folder.add("other.csv", otherHeader + "\n" + NOON + "," + otherRow);
      Query mixed = Folder.bars("1m", ZoneOffset.UTC);
      Query apart =
          new Query(
              Selection.ALL,
              Zone.UTC,
              List.of(by, "sym"),
              mixed.bars(),
              false,
              List.of(),
              Order.SYM,
              Query.NO_LIMIT);

      assertThatThrownBy(() -> folder.rows(mixed, MACHINE))
          .isInstanceOf(WickException.class)
          .hasMessageContainingAll("two views", "--by " + by + ",sym");
      assertThat(folder.rows(apart, MACHINE)).map(List::getLast).containsExactly(1L, 1L);
      assertThat(folder.ask(mixed, Folder.APPEND, MACHINE).rows())
          .map(List::getLast)
          .containsExactly(2L);
    }
  }

  private static Tape tape(Random random) {
    return Tape.of(
        random, Tick.around(random, NOON, Duration.ofHours(1), pick(random, 2, 30, 300)));
  }

  private static Stream<Tick> bySymbol(Stream<Tick> ticks) {
    return ticks.sorted(Comparator.comparing(Tick::sym, Tick.BYTE_ORDER));
  }
}
