package wick.store;

import org.jspecify.annotations.Nullable;

/// What has been committed under a table's name.
///
/// @param table null where there is none, or it was dropped
/// @param version goes on through a drop
public record Standing(@Nullable Snapshot table, long version, Flushed flushed) {
  static final Standing NONE = new Standing(null, 0, new Flushed(0, 0));

  public long position() {
    return flushed.position();
  }

  public boolean isSameAs(@Nullable Standing other) {
    return other != null && version == other.version && flushed.equals(other.flushed);
  }
}
