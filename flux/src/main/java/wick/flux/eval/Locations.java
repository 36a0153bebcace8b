package wick.flux.eval;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxRecord;

/// A location is the record `{zone: "Asia/Tokyo", offset: 0h}`.
public final class Locations {
  private Locations() {}

  public static FluxRecord of(String zone, FluxDuration offset) {
    FluxRecord location = new FluxRecord(Map.of("zone", zone, "offset", offset));
    zoneOf(location);
    return location;
  }

  static Zone zoneOf(@Nullable Object location) {
    if (!(location instanceof FluxRecord record
        && record.get("zone") instanceof String name
        && record.get("offset") instanceof FluxDuration offset
        && (name.equals("UTC") || offset.equals(FluxDuration.ZERO)))) {
      throw new UsageException(
          "this is not a location", "use timezone.location(name:) or timezone.fixed(offset:)");
    }
    try {
      if (!name.equals("UTC")) {
        return Zone.of(ZoneId.of(name));
      }
      int seconds = Math.toIntExact(offset.roughNanos() / Times.SECOND);
      return seconds == 0 ? Zone.UTC : new Zone(ZoneOffset.ofTotalSeconds(seconds));
    } catch (DateTimeException | ArithmeticException _) {
      throw new UsageException(
          "there is no time zone " + Text.quote(name.equals("UTC") ? name + " " + offset : name),
          "give a name such as America/New_York, or an offset of up to 18h");
    }
  }
}
