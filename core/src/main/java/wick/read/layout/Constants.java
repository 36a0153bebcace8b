package wick.read.layout;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Names;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.TimeText;
import wick.data.UsageException;

/// The columns that a file's path or the user gives. The user's replace the file's own.
final class Constants {
  private final Layout layout;
  private final List<String> names;
  private final Map<String, String> given = new LinkedHashMap<>();

  /// `names` are those of the file's own columns.
  Constants(Layout layout, List<String> names, Hints hints) {
    this.layout = layout;
    this.names = names;
    hints.constants().forEach((typed, value) -> given.put(Headers.constantName(typed), value));
    if (given.containsKey(Names.TIME)) {
      throw new UsageException(
          "--set cannot give the time", "give the day alone, as in --set date=2024-05-14");
    }
    given.forEach(Constants::check);
    given.remove(Headers.DATE);
  }

  private static void check(String name, String value) {
    boolean bad =
        name.equals(Headers.DATE)
            ? TimeText.parse(value, DateOrder.YMD) == null
            : value.isBlank() || (Planner.isKnownNumber(name) && !NumberText.isNumber(value));
    if (bad) {
      throw new UsageException(
          "--set cannot give " + name + " as " + Text.quote(value),
          "write it as in --set venue=X, size=1 or date=2024-05-14");
    }
  }

  boolean isGiven(String name) {
    return given.containsKey(name);
  }

  /// Whether nothing better than the file's name gives the symbol.
  boolean takeSymbolFromName(String path) {
    return !names.contains(Names.SYM)
        && !isGiven(Names.SYM)
        && !layout.facts(path).containsKey(Names.SYM);
  }

  Map<String, String> of(String path, boolean holdsBars, @Nullable LocalDate firstDay) {
    Map<String, String> constants = new LinkedHashMap<>(layout.facts(path));
    constants
        .keySet()
        .removeIf(name -> name.equals("date") || name.equals("every") || names.contains(name));
    if (layout.upperCaseSymbol) {
      constants.computeIfPresent(Names.SYM, (_, symbol) -> symbol.toUpperCase(Locale.ROOT));
    }
    constants.putAll(given);
    if (!names.contains(Names.SYM)) {
      constants.computeIfAbsent(Names.SYM, _ -> FileNames.symbol(path, holdsBars, firstDay));
    }
    return constants;
  }
}
