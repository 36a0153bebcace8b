package wick.server.pipeline;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wick.data.Text;
import wick.data.Type;
import wick.server.pipeline.TableSchema.Declared;

/// A file in `tables`.
///
/// @param name the setting to point at in a complaint about the whole table
/// @param taxonomies a pipeline has the table if it agrees with all of any one of these
record TableFile(
    Setting name, TableSchema schema, List<Map<String, String>> taxonomies, List<String> unneeded) {
  private static final List<String> KEYS =
      List.of(
          "name",
          "id-col",
          "time-col",
          "intra-persist-type",
          "end-persist-type",
          "taxonomy",
          "columns");

  static TableFile read(Path file) {
    Section table = Setting.read(file).section(List.of("table")).get("table").section(KEYS);
    Set<String> unneeded = new LinkedHashSet<>();
    Map<String, Declared> columns = columns(table.get("columns"), unneeded);
    Optional<String> time =
        table.find("time-col").map(named -> column(named, columns, "timestamp", Type.TIME));
    Optional<String> id =
        table.find("id-col").map(named -> column(named, columns, "symbol", Type.SYMBOL, Type.TEXT));
    Setting name = table.get("name");
    if (time.isEmpty() && columns.containsKey(TableSchema.ARRIVAL_DATE)) {
      throw name.wrong(
          "the table has no time-col, so its column date is needed for the date of arrival",
          "add time-col: date, or rename that column");
    }
    table.find("end-persist-type").ifPresent(type -> type.choice(List.of("date-partition")));
    String intraday = table.find("intra-persist-type").map(Setting::text).orElse("splay");
    if (!intraday.matches("(?i)splay|none")) {
      unneeded.add("intra-persist-type " + Text.quote(intraday) + " (taken as splay)");
    }
    return new TableFile(
        name,
        new TableSchema(
            name.text(),
            List.copyOf(columns.values()),
            time.orElse(TableSchema.ARRIVAL_DATE),
            id.orElse(null),
            !intraday.equalsIgnoreCase("none")),
        table.get("taxonomy").items().stream().map(Taxonomy::read).toList(),
        List.copyOf(unneeded));
  }

  private static Map<String, Declared> columns(Setting list, Set<String> unneeded) {
    Map<String, Declared> columns = new LinkedHashMap<>();
    for (Setting item : list.items()) {
      Section column = item.section(List.of("name", "data-type", "attribute"));
      Setting name = column.get("name");
      Declared declared = new Declared(name.text(), QType.of(column.get("data-type")));
      if (columns.put(name.text(), declared) != null) {
        throw name.wrong("two columns are called " + Text.quote(name.text()), "rename one");
      }
      unneeded.addAll(column.unread());
    }
    if (columns.isEmpty()) {
      throw list.wrong("the table has no columns", "list them, each with a name and a data-type");
    }
    return columns;
  }

  private static String column(
      Setting named, Map<String, Declared> columns, String usualType, Type... allowed) {
    Declared column = columns.get(named.text());
    if (column == null) {
      throw named.isNot(
          "one of the columns",
          "correct it; the nearest is "
              + Text.nearest(named.text(), columns.keySet(), 1).getFirst());
    }
    if (!List.of(allowed).contains(column.type().stored())) {
      throw named.isNot("a " + usualType, "give that column data-type: " + usualType);
    }
    return column.name();
  }

  boolean belongsTo(Pipeline pipeline) {
    return taxonomies.stream().anyMatch(pipeline::agreesWith);
  }
}
