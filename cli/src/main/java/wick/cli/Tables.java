package wick.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.change.Outcome;
import wick.manage.Change;
import wick.store.TableName;

/// The tables that `wick table` works on, wherever they are.
interface Tables {
  void list();

  void history(TableName table);

  void show(TableName table);

  /// The faults of one table or, given null, of each.
  Map<TableName, List<String>> verify(@Nullable TableName table);

  /// `operands` are what follows the table's name.
  Outcome make(Change change, TableName table, List<String> operands);
}
