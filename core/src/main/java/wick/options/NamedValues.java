package wick.options;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import wick.data.Text;
import wick.data.UsageException;

/// Parameters as a URL has them. A switch is on when it is bare, `true` or `1`.
public record NamedValues(Map<String, List<String>> values) implements Parameters {
  /// Refuses any name but the `known` ones, since a misspelt filter would go unnoticed.
  public static NamedValues of(Map<String, List<String>> values, Collection<String> known) {
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw new UsageException(
            "there is no parameter " + Text.quote(name),
            known.isEmpty() ? "leave it out" : "try " + Text.nearest(name, known, 1).getFirst());
      }
    }
    return new NamedValues(values);
  }

  @Override
  public List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  @Override
  public boolean isOn(String name) {
    return value(name, Values::truth, false);
  }

  @Override
  public String spell(String name) {
    return name;
  }
}
