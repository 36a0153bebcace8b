package wick.server.task;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.value.FluxDuration;

/// InfluxDB's cron, in which the day and the weekday must both match.
record Cron(ExecutionTime times) implements Schedule {
  private static final String EVERY = "@every ";
  private static final int MOST_CHARACTERS = 500;

  private static final Map<String, String> MACROS =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@midnight", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *");

  private static final CronParser PARSER = parser();

  static Schedule parse(String text) {
    String line = MACROS.getOrDefault(text.strip(), text.strip());
    if (line.startsWith(EVERY)) {
      return new Every(FluxDuration.parse(line.substring(EVERY.length()).strip()));
    }
    if (line.length() > MOST_CHARACTERS) {
      throw notACron(text);
    }
    String withSeconds = line.split("\\s+", -1).length == 5 ? "0 " + line : line;
    // The library takes the name for 7, which could not start a range.
    String fields = withSeconds.replaceAll("(?i)sun", "0");
    try {
      return new Cron(ExecutionTime.forCron(PARSER.parse(fields)));
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      throw notACron(text);
    }
  }

  @Override
  public @Nullable Instant after(Instant time) {
    return times
        .nextExecution(time.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC))
        .map(ZonedDateTime::toInstant)
        .orElse(null);
  }

  private static CronParser parser() {
    CronDefinitionBuilder fields = CronDefinitionBuilder.defineCron();
    fields.withSeconds().withValidRange(0, 59).withStrictRange().and();
    fields.withMinutes().withValidRange(0, 59).withStrictRange().and();
    fields.withHours().withValidRange(0, 23).withStrictRange().and();
    fields.withDayOfMonth().withValidRange(1, 31).withStrictRange().and();
    fields.withMonth().withValidRange(1, 12).withStrictRange().and();
    fields
        .withDayOfWeek()
        .withValidRange(0, 7)
        .withMondayDoWValue(1)
        .withIntMapping(7, 0)
        .withStrictRange()
        .and();
    fields.withYear().withValidRange(1970, 2099).withStrictRange().optional().and();
    return new CronParser(fields.matchDayOfWeekAndDayOfMonth().instance());
  }

  private static UsageException notACron(String text) {
    return new UsageException(
        Text.quote(text) + " is not a cron schedule",
        "give the minute, hour, day, month and weekday, as in */5 9-17 * * mon-fri");
  }
}
