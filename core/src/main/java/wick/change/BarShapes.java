package wick.change;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.data.Interval;
import wick.data.Text;
import wick.data.WickException;
import wick.query.FileColumns;
import wick.read.layout.Reading;
import wick.store.TableName;

/// Checks that files hold the bars that their table does.
final class BarShapes {
  private BarShapes() {}

  /// The shape that the table and all the files share.
  ///
  /// @param stored null where the table has no bars yet
  static BarShape common(TableName table, @Nullable BarShape stored, FileColumns files) {
    List<Reading> readings = files.source().readings();
    List<BarShape> shapes = files.barShapes();
    BarShape shape = stored;
    // Files that are sure of their length come first, so that one of them gives it to a new table.
    for (boolean sure : List.of(true, false)) {
      for (int file = 0; file < shapes.size(); file++) {
        if (requireNonNull(readings.get(file).bars()).sure() == sure) {
          try {
            shape = shape == null ? shapes.get(file) : agreed(table, shape, shapes.get(file), sure);
          } catch (WickException e) {
            throw e.at(readings.get(file).input().name());
          }
        }
      }
    }
    return requireNonNull(shape);
  }

  private static BarShape agreed(TableName table, BarShape known, BarShape own, boolean sure) {
    Interval length = known.length();
    Interval seen = own.length();
    // A few bars with gaps between them seem longer than they are.
    boolean fits =
        length == null
            || seen == null
            || seen.equals(length)
            || (!sure && seen.roughNanos() >= length.roughNanos());
    if (!fits) {
      throw new WickException(
          "its bars are " + seen + " long, but those of " + table + " are " + length,
          "load it into another table, or correct the wrong length with --input-every, here or in wick table set");
    }
    if (own.label() != known.label()) {
      throw new WickException(
          Text.format(
              "its bars carry the time of their %s, but those of %s that of their %s",
              edge(own), table, edge(known)),
          "load it into another table or, if that is wrong, give --input-label");
    }
    return length == null ? new BarShape(seen, known.label(), known.zone()) : known;
  }

  private static String edge(BarShape shape) {
    return shape.label().name().toLowerCase(Locale.ROOT);
  }
}
