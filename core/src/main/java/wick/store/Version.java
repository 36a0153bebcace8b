package wick.store;

import java.util.Locale;

/// One commit of a table.
///
/// @param number counts from 1, and goes on through a drop
/// @param time in nanoseconds since 1970, and never before that of the version before
/// @param detail what was loaded or asked for, for people to read
/// @param undoes the version that a restore undid, or else 0
public record Version(
    long number,
    long time,
    Action action,
    String detail,
    long rowsAdded,
    long rowsRemoved,
    long undoes) {
  /// What made a version.
  public enum Action {
    CREATE,
    LOAD,
    APPEND,
    REPLACE,
    DELETE,
    SET,
    COMPACT,
    DROP,
    RESTORE,
    FLUSH,
    MERGE,
    ROLLOVER,
    EXPIRE;

    /// Whether the live path does it, by itself and often. It cannot be undone.
    public boolean isLive() {
      return this == FLUSH || this == MERGE || this == ROLLOVER || this == EXPIRE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
