package wick.store;

import java.util.List;
import wick.data.Text;
import wick.data.WickException;

/// A table is not there. The message names the store's folder, and the tables nearest in name.
public final class NoSuchTableException extends WickException {
  private static final long serialVersionUID = 1;

  private final String table;
  private final long droppedAt;

  /// @param droppedAt the version that dropped it, or 0
  NoSuchTableException(TableName name, long droppedAt, StoreFolder folder, List<String> others) {
    super(
        problem(name.toString(), " in " + folder, droppedAt),
        droppedAt > 0
            ? restoring(name.toString(), droppedAt)
            : others.isEmpty()
                ? "make it with wick load, or name another --store"
                : "use one of " + String.join(", ", Text.nearest(name.toString(), others, 5)));
    this.table = name.toString();
    this.droppedAt = droppedAt;
  }

  /// The same for someone who may know of this table alone.
  public WickException discreetly() {
    return new WickException(
        problem(table, "", droppedAt),
        droppedAt > 0 ? restoring(table, droppedAt) : "check its name, which is BUCKET/TABLE");
  }

  private static String problem(String table, String where, long droppedAt) {
    return "there is no table "
        + Text.quote(table)
        + where
        + (droppedAt > 0 ? ", since it was dropped" : "");
  }

  private static String restoring(String table, long version) {
    return "bring it back with wick table restore " + table + " " + version;
  }
}
