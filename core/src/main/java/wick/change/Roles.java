package wick.change;

import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Schema;
import wick.read.layout.Headers;

/// The price and the size among some columns, by their names, as in a file's header.
///
/// @param areOfTicks whether there is a price, bid or ask that is not just a bar's close
public record Roles(@Nullable String price, @Nullable String size, boolean areOfTicks) {
  public static Roles of(Schema columns) {
    String price = number(Names.PRICE, columns);
    String bid = number(Names.BID, columns);
    // A lone close passes for a price, and many feeds of ticks also carry the day's high and low.
    boolean ofTicks =
        bid != null
            || number(Names.ASK, columns) != null
            || (price != null && !price.equalsIgnoreCase(Names.CLOSE));
    return new Roles(price == null ? bid : price, number(Names.SIZE, columns), ofTicks);
  }

  private static @Nullable String number(String role, Schema columns) {
    String name = Headers.role(role, columns.names());
    return name != null && columns.field(name).type().isNumber() ? name : null;
  }
}
