package wick.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import wick.Table;
import wick.Wick;
import wick.change.Outcome;
import wick.data.Limits;
import wick.data.Zone;
import wick.manage.Change;
import wick.manage.Description;
import wick.manage.Listings;
import wick.options.QueryOptions;
import wick.store.Snapshot;

/// `wick table`, whose second word says what to do.
enum TableCommand implements Command {
  LIST("", "List the tables", "", Flag.FORMAT),
  SHOW("TABLE", "Show a table's columns, span, size and symbols", "fx", Flag.AS_OF, Flag.ALL),
  CREATE(
      "TABLE [NAME:TYPE...]",
      "Make an empty table",
      "trades time:time sym:symbol price:double size:double id:integer --key id",
      Flag.PRICE,
      Flag.SIZE,
      Flag.BY,
      Flag.APPEND,
      Flag.INPUT_EVERY,
      Flag.INPUT_LABEL),
  SET(
      "TABLE",
      "Change a table's roles, key or partitions",
      "fx --price ask",
      Flag.PRICE,
      Flag.SIZE,
      Flag.BY,
      Flag.APPEND,
      Flag.INPUT_EVERY,
      Flag.INPUT_LABEL),
  DELETE(
      "TABLE",
      "Remove rows by span, symbol or filter",
      "fx --sym EUU/UDD --before 2020-02",
      Flag.SYM,
      Flag.FROM,
      Flag.TO,
      Flag.BEFORE,
      Flag.SESSION,
      Flag.WHERE,
      Flag.TZ,
      Flag.ALL),
  DROP("TABLE", "Remove a table", "fx"),
  HISTORY("TABLE", "List a table's versions", "fx", Flag.FORMAT),
  RESTORE(
      "TABLE [VERSION]", "Undo a version, by default the latest delete, replace or drop", "fx 7"),
  COMPACT("TABLE", "Merge a table's small and overlapping files", "fx", Flag.ALL),
  VERIFY("[TABLE]", "Check every file against its checksum", "fx");

  private final String synopsis;
  private final String summary;
  private final String example;

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
  private final List<Flag> moreFlags;

  TableCommand(String synopsis, String summary, String example, Flag... moreFlags) {
    this.synopsis = synopsis;
    this.summary = summary;
    this.example = example;
    this.moreFlags = List.of(moreFlags);
  }

  @Override
  public String words() {
    return "table " + name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String synopsis() {
    return synopsis;
  }

  @Override
  public String summary() {
    return summary;
  }

  @Override
  public String example() {
    return ("wick " + words() + " " + example).strip();
  }

  @Override
  public List<Flag.Group> flags() {
    return this == CREATE || this == SET
        ? List.of(Flag.Group.STORE, Flag.Group.SETTINGS)
        : List.of(Flag.Group.STORE);
  }

  @Override
  public List<Flag> moreFlags() {
    return moreFlags;
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    int most = this == LIST ? 0 : this == CREATE ? Limits.COLUMNS : this == RESTORE ? 2 : 1;
    List<String> operands = arguments.operands(this == LIST || this == VERIFY ? 0 : 1, most);
    try (Wick wick = StoreFlags.open(arguments)) {
      run(wick, operands, arguments, terminal);
    }
  }

  private void run(Wick wick, List<String> operands, Arguments arguments, Terminal terminal) {
    Table table = operands.isEmpty() ? null : wick.table(operands.getFirst());
    if (this == LIST) {
      Destination.show(Listings.ofTables(wick.tables()), arguments, terminal);
    } else if (table == null) {
      TableReports.verdicts(wick.verify(), terminal);
    } else if (this == VERIFY) {
      TableReports.verdicts(Map.of(table.name(), table.verify()), terminal);
    } else if (this == HISTORY) {
      Destination.show(Listings.ofVersions(table.history()), arguments, terminal);
    } else if (this == SHOW) {
      Snapshot version = table.describe(QueryOptions.asOf(arguments, Zone.UTC));
      TableReports.show(Description.of(version, arguments.has(Flag.ALL)), table.folder(), terminal);
    } else {
      List<String> rest = operands.subList(1, operands.size());
      Outcome outcome = Change.valueOf(name()).read(arguments, rest).apply(table);
      Outcomes.report(table.name(), outcome, arguments, terminal);
    }
  }
}
