package wick.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import wick.Wick;
import wick.change.Outcome;
import wick.cli.remote.Client;
import wick.data.Limits;
import wick.manage.Change;
import wick.store.TableName;

/// `wick table`, whose second word says what to do.
enum TableCommand implements Subcommand {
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

  private final Usage usage;

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
  private final List<Flag> moreFlags;

  TableCommand(String synopsis, String summary, String example, Flag... moreFlags) {
    this.usage = new Usage("table", synopsis, summary, example);
    this.moreFlags = List.of(moreFlags);
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public List<Flag.Group> flags() {
    return this == CREATE || this == SET
        ? List.of(Flag.Group.STORE, Flag.Group.REMOTE, Flag.Group.SETTINGS)
        : List.of(Flag.Group.STORE, Flag.Group.REMOTE);
  }

  @Override
  public List<Flag> moreFlags() {
    return moreFlags;
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    int most = this == LIST ? 0 : this == CREATE ? Limits.COLUMNS : this == RESTORE ? 2 : 1;
    List<String> operands = arguments.operands(this == LIST || this == VERIFY ? 0 : 1, most);
    if (ServerFlags.nameAServer(arguments)) {
      Client client = ServerFlags.client(arguments, terminal);
      run(new RemoteTables(client, arguments, terminal), operands, arguments, terminal);
    } else {
      try (Wick wick = StoreFlags.open(arguments)) {
        run(new LocalTables(wick, arguments, terminal), operands, arguments, terminal);
      }
    }
  }

  private void run(Tables tables, List<String> operands, Arguments arguments, Terminal terminal) {
    TableName table = operands.isEmpty() ? null : TableName.parse(operands.getFirst());
    switch (this) {
      case LIST -> tables.list();
      case VERIFY -> TableReports.verdicts(tables.verify(table), terminal);
      case HISTORY -> tables.history(requireNonNull(table));
      case SHOW -> tables.show(requireNonNull(table));
      default -> {
        List<String> rest = operands.subList(1, operands.size());
        Outcome outcome = tables.make(Change.valueOf(name()), requireNonNull(table), rest);
        Outcomes.report(table, outcome, arguments, terminal);
      }
    }
  }
}
