package wick.server.task;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.UsageException;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1m  | 2024-03-04T14:30:00Z     | 2024-03-04T14:31:00Z
          1m  | 2024-03-04T14:30:59.999Z | 2024-03-04T14:31:00Z
          1w  | 2024-03-07T00:00:00Z     | 2024-03-11T00:00:00Z
          5d  | 1970-01-01T00:00:00Z     | 1970-01-04T00:00:00Z
          3mo | 2024-01-31T12:00:00Z     | 2024-04-01T00:00:00Z
          1y  | 2024-01-01T00:00:00Z     | 2025-01-01T00:00:00Z
          """)
  void everyCountsFromTheYearOne(String every, Instant time, Instant next) {
    assertThat(new TaskOption("t", every, null, null).schedule().after(time)).isEqualTo(next);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          */1 * * * 1-5         | 2024-03-08T23:59:00Z | 2024-03-11T00:00:00Z
          0 0 13 * fri          | 2024-01-01T00:00:00Z | 2024-09-13T00:00:00Z
          */20 30 9 * Mar SUN   | 2024-03-03T09:30:20Z | 2024-03-03T09:30:40Z
          0 0 0 29 2 * 2030-2040 | 2024-01-01T00:00:00Z | 2032-02-29T00:00:00Z
          0 0 0 1 1 * 2020      | 2024-01-01T00:00:00Z |
          0 0 30 2 *            | 2024-01-01T00:00:00Z |
          0 0 29 2 0            | 2033-01-01T00:00:00Z | 2060-02-29T00:00:00Z
          0 0 * * sun-tue       | 2024-03-05T00:00:00Z | 2024-03-10T00:00:00Z
          10/20 * * * *         | 2024-03-05T00:30:00Z | 2024-03-05T00:50:00Z
          @hourly               | 2024-03-04T14:30:00Z | 2024-03-04T15:00:00Z
          @daily                | 2024-03-04T14:30:00Z | 2024-03-05T00:00:00Z
          @weekly               | 2024-03-04T14:30:00Z | 2024-03-10T00:00:00Z
          @monthly              | 2024-03-04T14:30:00Z | 2024-04-01T00:00:00Z
          @yearly               | 2024-03-04T14:30:00Z | 2025-01-01T00:00:00Z
          @every 5m             | 2024-03-04T14:31:00Z | 2024-03-04T14:35:00Z
          """)
  void cronGivesTheNextTimeAtWhichEveryFieldMatches(String cron, Instant time, Instant next) {
    assertThat(Cron.parse(cron).after(time)).isEqualTo(next);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "* * * *",
        "* * * * * * * *",
        "60 * * * *",
        "*/0 * * * *",
        "5-1 * * * *",
        "* * 0 * *",
        "* * L * *",
        "* * * * 1#2",
        "1,,2 * * * *",
        "99999999999 * * * *",
        "*/ * * * *",
        "- * * * *",
        "1- * * * *",
        "? * * * *",
        "@often",
        "@every 1ms",
        "@every 0s",
        "@every 1mo1d"
      })
  void whatIsNoScheduleIsRefused(String cron) {
    assertThatThrownBy(() -> Cron.parse(cron)).isInstanceOf(UsageException.class);
  }

  @Test
  void cronAgreesWithTryingEveryMinute() {
    Random random = new Random(5);
    for (int round = 0; round < 200; round++) {
      Part minute = Part.of(random, 0, 59);
      Part hour = Part.of(random, 0, 23);
      Part day = Part.of(random, 1, 31);
      Part month = Part.of(random, 1, 12);
      Part weekday = Part.of(random, 0, 6);
      String cron =
          Stream.of(minute, hour, day, month, weekday).map(Part::text).collect(joining(" "));
      LocalDateTime start =
          LocalDateTime.of(2024, 1, 1, 0, 0).plusMinutes(random.nextInt(1_000_000));

      Instant expected =
          start
              .toLocalDate()
              .datesUntil(LocalDate.of(2099, 1, 1))
              .filter(date -> day.has(date.getDayOfMonth()) && month.has(date.getMonthValue()))
              .filter(date -> weekday.has(date.getDayOfWeek().getValue() % 7))
              .flatMap(
                  date -> IntStream.range(0, 24 * 60).mapToObj(date.atStartOfDay()::plusMinutes))
              .filter(time ->
                  time.isAfter(start) && hour.has(time.getHour()) && minute.has(time.getMinute()))
              .map(time -> time.toInstant(ZoneOffset.UTC))
              .findFirst()
              .orElse(null);

      assertThat(Cron.parse(cron).after(start.toInstant(ZoneOffset.UTC)))
          .as(cron + " after " + start)
          .isEqualTo(expected);
    }
  }

  private record Part(String text, IntPredicate values) {
    static Part of(Random random, int least, int most) {
      int from = random.nextInt(least, most);
      int to = random.nextInt(from + 1, most + 1);
      int step = random.nextInt(1, 6);
      return switch (random.nextInt(7)) {
        case 0 -> new Part("" + from, value -> value == from);
        case 1 -> new Part(from + "," + to, value -> value == from || value == to);
        case 2 -> new Part(from + "-" + to, value -> value >= from && value <= to);
        case 3 -> new Part("*/" + step, value -> (value - least) % step == 0);
        case 4 ->
            new Part(
                from + "-" + to + "/" + step,
                value -> value >= from && value <= to && (value - from) % step == 0);
        default -> new Part("*", _ -> true);
      };
    }

    boolean has(int value) {
      return values.test(value);
    }
  }
}
