package wick.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Names;
import wick.data.Text;
import wick.data.TimePrinter;
import wick.data.Times;
import wick.data.Type;
import wick.data.WickException;
import wick.data.Zone;
import wick.manage.Description;
import wick.store.Backlog;
import wick.store.TableName;
import wick.write.Format;
import wick.write.Output;

/// Prints what `wick table` has found out, in a store or from a server.
final class TableReports {
  private TableReports() {}

  /// @param folder null on a server, which tells no one its paths
  static void show(Description table, @Nullable Path folder, Terminal terminal) {
    facts(table, folder)
        .forEach(
            (name, value) -> terminal.print(Text.format("%-12s%s\n", name, Text.printable(value))));
    show(columns(table), terminal);
    if (!table.symbols().isEmpty()) {
      show(symbols(table), terminal);
      int more = table.symbolCount() - table.symbols().size();
      if (more > 0) {
        terminal.print(Text.format("and %,d more, which --all shows\n", more));
      }
    }
  }

  private static void show(Listing listing, Terminal terminal) {
    terminal.print("\n");
    new Output(Format.TABLE, Zone.UTC, 1).write(listing.rows(), terminal.out(), _ -> {});
  }

  private static Map<String, String> facts(Description table, @Nullable Path folder) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Table", table.table() + ", version " + table.version());
    facts.put("Holds", table.holds());
    facts.put(
        "Rows",
        Text.format("%,d", table.rows())
            + (table.symbolCount() == 0
                ? ""
                : ", of " + Text.count(table.symbolCount(), "symbol")));
    if (table.first() != null && table.last() != null) {
      facts.put("Span", text(table.first()) + " to " + text(table.last()));
    }
    facts.put(
        "Size",
        Text.count(table.bytes(), "byte")
            + " in "
            + Text.count(table.files(), "file")
            + (table.rows() == 0
                ? ""
                : Text.format(", %.2f a row", (double) table.bytes() / table.rows())));
    facts.put("Partitions", table.partitions());
    facts.put("Repeats", table.repeats());
    if (!table.live().equals(Backlog.NONE)) {
      facts.put(
          "Live",
          Text.format(
              "%s not yet in files, %,d held for a rollover, %s stored once",
              Text.count(table.live().unflushed(), "row"),
              table.live().held(),
              Text.count(table.live().repeats(), "repeat")));
    }
    if (table.by().size() > 1) {
      facts.put("By", String.join(",", table.by()));
    }
    if (folder != null) {
      facts.put("Folder", folder.toString());
    }
    return facts;
  }

  private static Listing columns(Description table) {
    Listing listing = new Listing(text("column"), text("type"), text("role"));
    for (Description.ColumnUse column : table.columns()) {
      listing.add(column.name(), column.type(), String.join(", ", column.roles()));
    }
    return listing;
  }

  private static Listing symbols(Description table) {
    Listing listing =
        new Listing(
            text(Names.SYM),
            new Field("rows", Type.INTEGER),
            new Field("first", Type.TIME),
            new Field("last", Type.TIME));
    for (Description.SymbolSpan symbol : table.symbols()) {
      listing.add(symbol.sym(), symbol.rows(), Times.of(symbol.first()), Times.of(symbol.last()));
    }
    return listing;
  }

  /// Fails if any table has a fault.
  static void verdicts(Map<TableName, List<String>> faults, Terminal terminal) {
    faults.forEach((table, found) -> {
      found.forEach(terminal::note);
      terminal.print(
          Text.printable(table.toString())
              + (found.isEmpty()
                  ? " is sound.\n"
                  : " has " + Text.count(found.size(), "fault") + ".\n"));
    });
    if (!faults.values().stream().allMatch(List::isEmpty)) {
      throw new WickException("the store has faults", "do as each line above says");
    }
  }

  private static String text(Instant time) {
    return TimePrinter.text(Times.of(time), Zone.UTC);
  }

  private static Field text(String name) {
    return new Field(name, Type.TEXT);
  }
}
