package wick.change;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import wick.data.Field;
import wick.data.Names;
import wick.data.Type;
import wick.data.WickException;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// How new rows' columns meet a table's, whether they come from files or from a program.
final class ColumnRules {
  private ColumnRules() {}

  /// The name in the table's view of each of some columns: the same, that of the column with its
  /// role, or that of one which differs only in case and spacing.
  static Map<String, String> names(TableName table, TableForm form, List<String> columns) {
    Map<String, String> names = new LinkedHashMap<>();
    // The table has been given another symbol than the `sym` that it was made with.
    boolean displaced = form.stored().has(Names.SYM) && !Names.SYM.equals(form.symbol());
    if (displaced && !columns.contains(form.symbol())) {
      throw new WickException(
          "the symbol of "
              + table
              + " is its column "
              + form.symbol()
              + ", which the new rows do not have",
          "give them one, as with --set or --input-columns");
    }
    for (String column : columns) {
      String name = displaced ? form.viewName(column) : column;
      if (!name.equals(form.viewName(name))
          && !name.equals(Names.TIME)
          && !name.equals(Names.SYM)) {
        throw new WickException(
            "the new rows have both "
                + form.viewName(name)
                + " and "
                + name
                + ", which are one column in "
                + table,
            "leave out or rename " + name);
      }
      names.put(
          column,
          form.view().has(name)
              ? name
              : match(form, name, own -> !columns.contains(own) && !names.containsValue(own)));
    }
    return names;
  }

  private static String match(TableForm form, String column, Predicate<String> isFree) {
    String role =
        column.equals(Names.PRICE) ? form.price() : column.equals(Names.SIZE) ? form.size() : null;
    // Quotes are no home for the prices of trades.
    if (role != null
        && !role.equalsIgnoreCase(Names.BID)
        && !role.equalsIgnoreCase(Names.ASK)
        && isFree.test(role)) {
      return role;
    }
    return form.view().names().stream()
        .filter(own -> plain(own).equalsIgnoreCase(plain(column)))
        .filter(isFree)
        .findFirst()
        .orElse(column);
  }

  private static String plain(String name) {
    return name.replace("_", "").replace(" ", "");
  }

  /// Whether a column of the table must stay of its type. Any but integers could widen only to
  /// text, and would then not be spelt as their files had them.
  static boolean keepsType(TableDefinition definition, Field column) {
    return definition.declared()
        || column.type() != Type.INTEGER
        || definition.form().hasRole(column.name());
  }
}
