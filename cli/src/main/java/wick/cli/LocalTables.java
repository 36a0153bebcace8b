package wick.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.Table;
import wick.Wick;
import wick.change.Outcome;
import wick.data.Zone;
import wick.manage.Change;
import wick.manage.Description;
import wick.manage.Listings;
import wick.options.QueryOptions;
import wick.store.Snapshot;
import wick.store.TableName;

/// `wick table` on a store of this machine.
record LocalTables(Wick wick, Arguments arguments, Terminal terminal) implements Tables {
  @Override
  public void list() {
    Destination.show(Listings.ofTables(wick.tables()), arguments, terminal);
  }

  @Override
  public void history(TableName table) {
    Destination.show(Listings.ofVersions(wick.table(table).history()), arguments, terminal);
  }

  @Override
  public void show(TableName name) {
    Table table = wick.table(name);
    Snapshot version = table.describe(QueryOptions.asOf(arguments, Zone.UTC));
    TableReports.show(Description.of(version, arguments.has(Flag.ALL)), table.folder(), terminal);
  }

  @Override
  public Map<TableName, List<String>> verify(@Nullable TableName table) {
    return table == null ? wick.verify() : Map.of(table, wick.table(table).verify());
  }

  @Override
  public Outcome make(Change change, TableName table, List<String> operands) {
    return change.read(arguments, operands).apply(wick.table(table));
  }
}
