package wick.options;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;

/// Readers of single values, for [Parameters#value].
public final class Values {
  private Values() {}

  /// A value that is none of those allowed. Its message lists them.
  private static final class NoSuchChoice extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    NoSuchChoice(List<String> choices) {
      super("give one of " + String.join(", ", choices));
    }
  }

  /// One of an enum's constants, in any case.
  public static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
    return text -> {
      List<String> choices = new ArrayList<>();
      for (E constant : type.getEnumConstants()) {
        if (constant.name().equalsIgnoreCase(text)) {
          return constant;
        }
        choices.add(constant.name().toLowerCase(Locale.ROOT));
      }
      throw new NoSuchChoice(choices);
    };
  }

  /// A whole number from `least` to `most`.
  public static Function<String, Long> number(long least, long most) {
    return text -> {
      long number = Long.parseLong(text);
      if (number < least || number > most) {
        throw new UsageException(
            text + " is out of range", Text.format("give a number from %,d to %,d", least, most));
      }
      return number;
    };
  }

  public static Zone zone(String name) {
    try {
      return Zone.of(ZoneId.of(name));
    } catch (DateTimeException e) {
      Set<String> known = ZoneId.getAvailableZoneIds();
      String city = Text.lettersAndDigits(name);
      List<String> endingSo =
          known.stream().filter(id -> Text.lettersAndDigits(id).endsWith(city)).toList();
      String nearest =
          Text.nearest(name, endingSo.isEmpty() || city.length() < 4 ? known : endingSo, 1)
              .getFirst();
      throw new UsageException(
          "there is no zone " + Text.quote(name),
          "give a name such as "
              + (city.length() < 4 ? "America/New_York" : nearest)
              + ", or an offset such as +02:00");
    }
  }

  static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "", "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new NoSuchChoice(List.of("true", "false"));
    };
  }

  /// What a reader would have taken, as far as its failure says.
  static String expected(RuntimeException failure) {
    return switch (failure) {
      case NoSuchChoice choice -> String.valueOf(choice.getMessage());
      case NumberFormatException _ -> "give a whole number";
      default -> "give it as the flag of that name takes it";
    };
  }
}
