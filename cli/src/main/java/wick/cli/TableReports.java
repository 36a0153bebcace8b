package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import wick.Table;
import wick.Wick;
import wick.bars.BarShape;
import wick.data.Field;
import wick.data.Names;
import wick.data.Text;
import wick.data.TimePrinter;
import wick.data.Type;
import wick.data.WickException;
import wick.data.Zone;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;
import wick.store.Tally;
import wick.store.Version;
import wick.write.Format;
import wick.write.Output;

/// What `wick table` shows of tables.
final class TableReports {
  private static final int SYMBOLS_SHOWN = 20;
  private static final Field ROWS = new Field("rows", Type.INTEGER);
  private static final Field FIRST = new Field("first", Type.TIME);
  private static final Field LAST = new Field("last", Type.TIME);
  private static final Field VERSION = new Field("version", Type.INTEGER);

  private TableReports() {}

  static Listing list(List<Snapshot> tables) {
    Listing listing =
        new Listing(text("table"), ROWS, new Field("bytes", Type.INTEGER), FIRST, LAST, VERSION);
    for (Snapshot table : tables) {
      Tally total = table.form().time() == null ? null : table.total();
      listing.add(
          table.name(),
          table.rows(),
          table.bytes(),
          total == null ? null : total.first(),
          total == null ? null : total.last(),
          table.version());
    }
    return listing;
  }

  static Listing history(List<Version> versions) {
    Listing listing =
        new Listing(
            VERSION,
            new Field(Names.TIME, Type.TIME),
            text("action"),
            new Field("added", Type.INTEGER),
            new Field("removed", Type.INTEGER),
            text("detail"));
    versions.forEach(version ->
        listing.add(
            version.number(),
            version.time(),
            version.action(),
            version.rowsAdded(),
            version.rowsRemoved(),
            version.detail()));
    return listing;
  }

  static void show(Table named, AsOf asOf, boolean allSymbols, Terminal terminal) {
    Snapshot table = named.describe(asOf);
    SortedMap<String, Tally> symbols =
        table.form().symbol() == null ? new TreeMap<>() : table.symbols();
    facts(table, named.folder(), symbols.size())
        .forEach(
            (name, value) -> terminal.print(Text.format("%-12s%s\n", name, Text.printable(value))));
    Output aligned = new Output(Format.TABLE, Zone.UTC, 1);
    terminal.print("\n");
    columns(table.definition()).show(aligned, terminal);
    if (!symbols.isEmpty() && table.form().time() != null) {
      Listing listing = new Listing(text(Names.SYM), ROWS, FIRST, LAST);
      symbols.entrySet().stream()
          .limit(allSymbols ? symbols.size() : SYMBOLS_SHOWN)
          .forEach(entry ->
              listing.add(
                  entry.getKey(),
                  entry.getValue().rows(),
                  entry.getValue().first(),
                  entry.getValue().last()));
      terminal.print("\n");
      listing.show(aligned, terminal);
      if (!allSymbols && symbols.size() > SYMBOLS_SHOWN) {
        terminal.print(
            Text.format("and %,d more, which --all shows\n", symbols.size() - SYMBOLS_SHOWN));
      }
    }
  }

  private static Map<String, String> facts(Snapshot table, Path folder, int symbols) {
    TableDefinition definition = table.definition();
    BarShape bars = definition.bars();
    Tally total = table.total();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Table", table.name() + ", version " + table.version());
    facts.put(
        "Holds",
        table.form().time() == null
            ? "reference rows"
            : bars == null
                ? "ticks"
                : "bars of "
                    + requireNonNullElse(bars.length(), "unknown length")
                    + ", labelled by their "
                    + lower(bars.label()));
    facts.put(
        "Rows",
        Text.format("%,d", table.rows())
            + (symbols == 0 ? "" : ", of " + Text.count(symbols, "symbol")));
    if (total != null && table.form().time() != null) {
      facts.put(
          "Span",
          TimePrinter.text(total.first(), Zone.UTC)
              + " to "
              + TimePrinter.text(total.last(), Zone.UTC));
    }
    facts.put(
        "Size",
        Text.count(table.bytes(), "byte")
            + " in "
            + Text.count(table.files().size(), "file")
            + (total == null
                ? ""
                : Text.format(", %.2f a row", (double) table.bytes() / total.rows())));
    facts.put("Partitions", table.form().partitioning().toString());
    facts.put(
        "Repeats",
        definition.key() != null
            ? "a later row replaces one with its key"
            : definition.append() ? "kept" : "loaded once");
    if (definition.by().size() > 1) {
      facts.put("By", String.join(",", definition.by()));
    }
    facts.put("Folder", folder.toString());
    return facts;
  }

  private static Listing columns(TableDefinition definition) {
    TableForm form = definition.form();
    Listing listing = new Listing(text("column"), text("type"), text("role"));
    for (Field field : form.stored().fields()) {
      String name = form.viewName(field.name());
      Map<String, Boolean> roles = new LinkedHashMap<>();
      roles.put("time", name.equals(Names.TIME));
      roles.put("symbol", name.equals(Names.SYM));
      roles.put("price", name.equals(form.price()));
      roles.put("size", name.equals(form.size()));
      roles.put("tag", form.tags().contains(name));
      roles.put(
          "key",
          definition.key() != null
              && (definition.key().contains(name)
                  || name.equals(Names.TIME)
                  || form.series().contains(name)));
      roles.values().removeIf(has -> !has);
      listing.add(
          field.name(),
          lower(field.type()) + (field.type() == Type.TIME ? " in " + lower(form.timeUnit()) : ""),
          String.join(", ", roles.keySet()));
    }
    return listing;
  }

  /// With no name it checks every table.
  static void verify(Wick wick, List<String> names, Terminal terminal) {
    Map<TableName, List<String>> faults =
        names.isEmpty()
            ? wick.verify()
            : Map.of(TableName.parse(names.getFirst()), wick.table(names.getFirst()).verify());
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

  private static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static Field text(String name) {
    return new Field(name, Type.TEXT);
  }
}
