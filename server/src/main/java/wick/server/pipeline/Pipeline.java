package wick.server.pipeline;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.live.Care;

/// The rules for the tables of one realtime pipeline.
///
/// @param taxonomy with keys as getTicks spells them
/// @param exposed whether getTicks and getStats may read its tables
/// @param timeout how long a query may run; null where the pipeline sets no limit
/// @param holds whether rows wait for a rollover, as they do with no `rdb` and no `idb`
public record Pipeline(
    String name,
    Map<String, String> taxonomy,
    boolean exposed,
    @Nullable Duration timeout,
    Pace pace,
    Care care,
    boolean holds,
    Schedule schedule) {
  /// A period of writes that the daily rollover, which also writes, always cuts short.
  static final Duration UNTIL_ROLLOVER = Duration.ofDays(2);

  boolean agreesWith(Map<String, String> labels) {
    return taxonomy.entrySet().containsAll(labels.entrySet());
  }
}
