package wick.server.gateway;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Times;

/// Knows each series' latest bar, and whether it is still forming. For one thread.
///
/// A bar closes when its series has a later tick, or a little after both its end and its last
/// tick's arrival. It never opens again.
final class FormingBars {
  /// Long enough for a tick that is on its way at the end of a bar.
  private static final long QUIET_NANOS = 2 * Times.SECOND;

  private final WindowRule rule;
  private final BiConsumer<List<String>, Long> changed;
  private final Window window = new Window();
  private final Map<List<String>, Long> latestStarts = new HashMap<>();

  /// For the series whose latest bar is forming, when it closes unless a tick comes first.
  private final Map<List<String>, Long> closingTimes = new HashMap<>();

  /// `changed` is told the series and the start of each bar that gets a tick or closes.
  FormingBars(WindowRule rule, BiConsumer<List<String>, Long> changed) {
    this.rule = rule;
    this.changed = changed;
  }

  /// Takes the last tick that a series had before it was followed.
  void recall(List<String> series, long time, long now) {
    rule.locate(time, window);
    latestStarts.put(series, window.start());
    if (window.end() > now - QUIET_NANOS) {
      closingTimes.put(series, window.end() + QUIET_NANOS);
    }
  }

  /// Hears that a bar has just got a tick.
  void touch(List<String> series, long start, long now) {
    long latest = latestStarts.getOrDefault(series, Long.MIN_VALUE);
    boolean wasForming = closingTimes.containsKey(series);
    if (start > latest || (start == latest && wasForming)) {
      rule.locate(start, window);
      latestStarts.put(series, start);
      closingTimes.put(series, Math.max(window.end(), now) + QUIET_NANOS);
    }
    if (start > latest && wasForming) {
      changed.accept(series, latest);
    }
    changed.accept(series, start);
  }

  void closeQuiet(long now) {
    List<List<String>> quiet =
        closingTimes.entrySet().stream()
            .filter(bar -> bar.getValue() <= now)
            .map(Map.Entry::getKey)
            .toList();
    for (List<String> series : quiet) {
      closingTimes.remove(series);
      changed.accept(series, requireNonNull(latestStarts.get(series)));
    }
  }

  boolean isClosed(List<String> series, long start) {
    return !closingTimes.containsKey(series) || start < requireNonNull(latestStarts.get(series));
  }
}
