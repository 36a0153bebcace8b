package wick.manage;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.Table;
import wick.change.Outcome;
import wick.change.Settings;
import wick.data.Schema;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;
import wick.options.Parameters;
import wick.options.QueryOptions;
import wick.options.TableOptions;
import wick.query.Selection;

/// The changes that `wick table` makes.
public enum Change {
  CREATE,
  SET,
  DELETE,
  DROP,
  RESTORE,
  COMPACT;

  /// The names that [#read] reads.
  public List<String> parameters() {
    return switch (this) {
      case CREATE, SET -> TableOptions.SETTINGS;
      case DELETE -> Stream.concat(QueryOptions.SELECTING.stream(), Stream.of("all")).toList();
      case COMPACT -> List.of("all");
      case DROP, RESTORE -> List.of();
    };
  }

  /// What its operands are called where everything has a name, or null if it takes none.
  public @Nullable String operand() {
    return this == CREATE ? "columns" : this == RESTORE ? "version" : null;
  }

  /// Checks the request, and gives the work to do. `operands` are what follows the table's name.
  public Function<Table, Outcome> read(Parameters given, List<String> operands) {
    return switch (this) {
      case CREATE -> create(TableOptions.columns(operands), TableOptions.settings(given));
      case SET -> set(given);
      case DELETE -> delete(given);
      case DROP -> Table::drop;
      case RESTORE -> operands.isEmpty() ? Table::restore : restore(String.join(",", operands));
      case COMPACT -> compact(given.isOn("all"));
    };
  }

  private static Function<Table, Outcome> create(Schema columns, Settings settings) {
    return table -> table.create(columns, settings);
  }

  private static Function<Table, Outcome> set(Parameters given) {
    Settings settings = TableOptions.settings(given);
    if (settings.equals(Settings.NONE)) {
      throw new UsageException(
          "there is nothing to set",
          "give a setting, such as " + given.spell("price") + " or " + given.spell("key"));
    }
    return table -> table.set(settings);
  }

  private static Function<Table, Outcome> delete(Parameters given) {
    boolean selects =
        QueryOptions.SELECTING.stream().anyMatch(name -> !name.equals("tz") && given.isGiven(name));
    if (selects == given.isOn("all")) {
      throw new UsageException(
          "a delete needs either a selection of rows, or " + given.spell("all"),
          Text.format(
              "select them with %s, %s or %s",
              given.spell("sym"), given.spell("before"), given.spell("where")));
    }
    Zone zone = QueryOptions.zone(given);
    Selection selection = QueryOptions.selection(given, zone);
    return table -> table.delete(selection, zone);
  }

  private static Function<Table, Outcome> restore(String version) {
    if (!version.matches("[1-9][0-9]{0,17}")) {
      throw new UsageException(
          Text.quote(version) + " is not the number of a version",
          "take one from wick table history");
    }
    return table -> table.restore(Long.parseLong(version));
  }

  private static Function<Table, Outcome> compact(boolean all) {
    return table -> table.compact(all);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
