package wick.manage;

import java.util.List;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Names;
import wick.data.Rows;
import wick.data.Type;
import wick.store.Snapshot;
import wick.store.Tally;
import wick.store.Version;

/// Tables and their versions as results.
public final class Listings {
  private static final Field VERSION = integer("version");

  private Listings() {}

  public static Rows ofTables(List<Snapshot> tables) {
    Listing listing =
        new Listing(
            text("table"),
            integer("rows"),
            integer("bytes"),
            new Field("first", Type.TIME),
            new Field("last", Type.TIME),
            VERSION);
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
    return listing.rows();
  }

  public static Rows ofVersions(List<Version> versions) {
    Listing listing =
        new Listing(
            VERSION,
            new Field(Names.TIME, Type.TIME),
            text("action"),
            integer("added"),
            integer("removed"),
            text("detail"));
    for (Version version : versions) {
      listing.add(
          version.number(),
          version.time(),
          version.action(),
          version.rowsAdded(),
          version.rowsRemoved(),
          version.detail());
    }
    return listing.rows();
  }

  private static Field integer(String name) {
    return new Field(name, Type.INTEGER);
  }

  private static Field text(String name) {
    return new Field(name, Type.TEXT);
  }
}
