package wick.options;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// Text values by name. A name is a flag's without its dashes, as in `input-tz`.
public interface Parameters {
  /// Each value of a name that may be repeated.
  List<String> all(String name);

  /// Whether a name that takes no value, such as `last`, is switched on.
  boolean isOn(String name);

  /// The name as its user writes it.
  String spell(String name);

  /// What to tell one who gave `name` a value that cannot be read.
  ///
  /// @param expected what its reader takes, such as `give sym or time`
  default String remedy(String name, String expected) {
    return expected;
  }

  /// The items of a list with commas, which may also be repeated.
  default List<String> list(String name) {
    List<String> items = new ArrayList<>();
    for (String value : all(name)) {
      for (String item : value.split(",", -1)) {
        items.add(item.strip());
      }
    }
    if (items.contains("")) {
      throw new UsageException(
          spell(name) + " has an empty name", "separate the names with single commas");
    }
    return items;
  }

  /// The same, or null if it is not given.
  default @Nullable List<String> listIfGiven(String name) {
    return all(name).isEmpty() ? null : list(name);
  }

  default @Nullable String text(String name) {
    List<String> values = all(name);
    if (values.size() > 1) {
      throw new UsageException(
          spell(name) + " is given " + values.size() + " times", "give it once");
    }
    return values.isEmpty() ? null : values.getFirst();
  }

  /// The value as `reader` reads it, or null if it is not given.
  default <T> @Nullable T value(String name, Function<String, T> reader) {
    String text = text(name);
    try {
      return text == null ? null : reader.apply(text);
    } catch (UsageException e) {
      throw new UsageException(spell(name) + ": " + e.problem(), e.remedy());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new UsageException(
          spell(name) + " cannot be " + Text.quote(String.valueOf(text)),
          remedy(name, Values.expected(e)));
    }
  }

  default <T> T value(String name, Function<String, T> reader, T otherwise) {
    return requireNonNullElse(value(name, reader), otherwise);
  }

  default void refuseTogether(String one, String other) {
    if (isGiven(one) && isGiven(other)) {
      throw new UsageException(
          spell(one) + " and " + spell(other) + " contradict each other", "give just one");
    }
  }

  /// Whether it has a value or is switched on.
  default boolean isGiven(String name) {
    return !all(name).isEmpty() || isOn(name);
  }
}
