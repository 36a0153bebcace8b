package wick.flux.value;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Named values, in the order written. Nobody may change the map.
public record FluxRecord(Map<String, @Nullable Object> members) {
  /// The member, or null if there is none.
  public @Nullable Object get(String name) {
    return members.get(name);
  }
}
