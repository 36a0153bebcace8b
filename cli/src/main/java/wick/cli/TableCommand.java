package wick.cli;

import java.util.List;
import java.util.Locale;
import wick.Table;
import wick.Wick;
import wick.change.Outcome;
import wick.change.Settings;
import wick.data.Limits;
import wick.data.Text;
import wick.data.Zone;
import wick.options.QueryOptions;
import wick.options.TableOptions;
import wick.query.Query;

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

  private static final List<Flag> SELECTIONS =
      List.of(Flag.SYM, Flag.FROM, Flag.TO, Flag.BEFORE, Flag.SESSION, Flag.WHERE);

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
      switch (this) {
        case LIST -> TableReports.list(wick.tables()).show(arguments, terminal);
        case HISTORY ->
            TableReports.history(wick.table(operands.getFirst()).history())
                .show(arguments, terminal);
        case SHOW ->
            TableReports.show(
                wick.table(operands.getFirst()),
                QueryOptions.asOf(arguments, Zone.UTC),
                arguments.has(Flag.ALL),
                terminal);
        case VERIFY -> TableReports.verify(wick, operands, terminal);
        default -> {
          Table table = wick.table(operands.getFirst());
          Outcomes.report(
              table,
              change(table, operands.subList(1, operands.size()), arguments),
              arguments,
              terminal);
        }
      }
    }
  }

  private Outcome change(Table table, List<String> operands, Arguments arguments) {
    return switch (this) {
      case CREATE -> table.create(TableOptions.columns(operands), TableOptions.settings(arguments));
      case SET -> set(table, arguments);
      case DELETE -> delete(table, arguments);
      case DROP -> table.drop();
      case RESTORE ->
          operands.isEmpty()
              ? table.restore()
              : table.restore(version(operands.getFirst(), arguments));
      case COMPACT -> table.compact(arguments.has(Flag.ALL));
      case LIST, SHOW, HISTORY, VERIFY ->
          throw new IllegalStateException(this + " changes nothing");
    };
  }

  private static Outcome set(Table table, Arguments arguments) {
    Settings settings = TableOptions.settings(arguments);
    if (settings.equals(Settings.NONE)) {
      throw arguments.misuse("wick table set needs something to set");
    }
    return table.set(settings);
  }

  private static Outcome delete(Table table, Arguments arguments) {
    if (SELECTIONS.stream().anyMatch(arguments::has) == arguments.has(Flag.ALL)) {
      throw arguments.misuse("wick table delete needs either flags that select rows, or --all");
    }
    Query query = QueryOptions.query(arguments, null);
    return table.delete(query.selection(), query.zone());
  }

  private static long version(String typed, Arguments arguments) {
    if (!typed.matches("[1-9][0-9]{0,17}")) {
      throw arguments.misuse(Text.quote(typed) + " is not the number of a version");
    }
    return Long.parseLong(typed);
  }
}
