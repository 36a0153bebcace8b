package wick.server.pipeline;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// The settings below one key. It notes which are read, so none can go without effect unmentioned.
final class Section {
  private final Setting whole;
  private final Map<String, Setting> entries;
  private final Set<String> unread;

  Section(Setting whole, Map<String, Setting> entries) {
    this.whole = whole;
    this.entries = entries;
    this.unread = new LinkedHashSet<>(entries.keySet());
  }

  Optional<Setting> find(String key) {
    unread.remove(key);
    return Optional.ofNullable(entries.get(key));
  }

  Setting get(String key) {
    return find(key).orElseThrow(() -> whole.wrong(whole.key() + " has no " + key, "add it"));
  }

  boolean flag(String key, boolean otherwise) {
    return find(key).map(Setting::flag).orElse(otherwise);
  }

  /// Zero where it is not given, which Refinery's counts and periods take for off.
  int number(String key) {
    return find(key).map(value -> value.number(Integer.MAX_VALUE)).orElse(0);
  }

  /// The keys that nothing has asked for.
  List<String> unread() {
    return List.copyOf(unread);
  }
}
