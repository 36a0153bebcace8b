package wick.server.gateway;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.options.Parameters;

/// The keys of a call of getTicks or getStats. One that is unknown or unsupported is refused.
final class Keys implements Parameters {
  private static final List<String> OF_TICKS =
      List.of(
          "dataType",
          "startDate",
          "endDate",
          "idList",
          "startTime",
          "endTime",
          "temporality",
          "columns",
          "applyFilter",
          "timeZone",
          "inputTimeZone",
          "outputTimeZone",
          "sortCols",
          "limit",
          "idCol",
          "fill");
  private static final List<String> OF_STATS =
      List.of("analytics", "granularityUnit", "granularity", "byCol");
  private static final List<String> UNSUPPORTED = List.of("pivot", "idMapping", "doNotValidate");
  private static final Map<String, String> ALIASES =
      Map.of("timezone", "timeZone", "symList", "idList");

  private final Map<String, Object> values = new HashMap<>();
  private final Set<String> taxonomyKeys;
  private final Clock clock;

  private Keys(Map<String, ?> given, List<String> own, Set<String> taxonomyKeys, Clock clock) {
    this.clock = clock;
    this.taxonomyKeys = taxonomyKeys;
    List<String> known = Stream.concat(own.stream(), taxonomyKeys.stream()).toList();
    given.forEach((typed, value) -> {
      String key = ALIASES.getOrDefault(typed, typed);
      if (UNSUPPORTED.contains(key)) {
        throw new UsageException("the key " + key + " is not supported", "leave it out");
      }
      if (!known.contains(key)) {
        throw new UsageException(
            "there is no key " + Text.quote(key), "try " + Text.nearest(key, known, 1).getFirst());
      }
      if (value != null && values.put(key, value) != null) {
        throw new UsageException(key + " is given in two spellings", "give it once");
      }
    });
  }

  static Keys ofTicks(Map<String, ?> given, Set<String> taxonomyKeys, Clock clock) {
    return new Keys(given, OF_TICKS, taxonomyKeys, clock);
  }

  static Keys ofStats(Map<String, ?> given, Set<String> taxonomyKeys, Clock clock) {
    return new Keys(
        given, Stream.concat(OF_TICKS.stream(), OF_STATS.stream()).toList(), taxonomyKeys, clock);
  }

  /// q's `.z.d`, which is the date in UTC.
  LocalDate today() {
    return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
  }

  Map<String, String> taxonomy() {
    Map<String, String> taxonomy = new HashMap<>();
    for (String key : taxonomyKeys) {
      String label = text(key);
      if (label != null) {
        taxonomy.put(key, label);
      }
    }
    return taxonomy;
  }

  @Nullable Object raw(String key) {
    return values.get(key);
  }

  String required(String key) {
    return required(key, text -> text);
  }

  <T> T required(String key, Function<String, T> reader) {
    T value = value(key, reader);
    if (value == null) {
      throw missing(key);
    }
    return value;
  }

  static UsageException missing(String key) {
    return new UsageException("the key " + key + " is required", "give it a value");
  }

  /// The empty symbol, which is q's null, counts as no value.
  @Override
  public List<String> all(String key) {
    Object value = values.get(key);
    return value == null
        ? List.of()
        : symbols(texts(key, value)).stream().filter(text -> !text.isEmpty()).toList();
  }

  /// Reads a text that starts with a backtick as q does: as one symbol after each backtick.
  static List<String> symbols(List<String> texts) {
    return texts.stream()
        .flatMap(text ->
            text.startsWith("`") ? Stream.of(text.substring(1).split("`", -1)) : Stream.of(text))
        .toList();
  }

  @Override
  public boolean isOn(String key) {
    return false;
  }

  @Override
  public String spell(String key) {
    return key;
  }

  /// An atom, or each of a list of them, as text.
  static List<String> texts(String key, @Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().map(item -> atom(key, item)).toList()
        : List.of(atom(key, value));
  }

  static String atom(String key, @Nullable Object value) {
    if (value == null || value instanceof List || value instanceof Map) {
      throw new UsageException(
          key + " has a list, a dictionary or a null where one value belongs",
          "give it that value");
    }
    return value instanceof Double number && Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : value.toString();
  }
}
