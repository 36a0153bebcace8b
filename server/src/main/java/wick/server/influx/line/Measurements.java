package wick.server.influx.line;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import wick.data.Dictionary;
import wick.data.Text;
import wick.data.TooLargeException;
import wick.live.Write;

/// The measurements and series that a parser has met, and those of them in the present request.
final class Measurements {
  private final Budget budget;
  private final Dictionary symbols = new Dictionary();

  private Measurement[] all = {};
  private int count;

  /// From a measurement's name to its id.
  private final Spellings names = new Spellings();

  /// From all that precedes a line's fields to [Pair]s: the measurement's id and the number of
  /// tags, and then each tag's column and code.
  private final Spellings series = new Spellings();

  private final List<Measurement> used = new ArrayList<>();

  Measurements(Budget budget) {
    this.budget = budget;
  }

  /// A number for the series, or [Spellings#ABSENT] unless its every part is known.
  int findSeries(byte[] bytes, int from, int to) {
    int found = series.find(bytes, from, to);
    return found != Spellings.ABSENT ? found : composeSeries(bytes, from, to);
  }

  Measurement measurementOf(int found) {
    return all[Pair.first(series.valueAt(found))];
  }

  /// Opens a row in the grid of the series' measurement, and puts its tags there.
  void openRow(int found, Grid grid) {
    grid.openRow();
    for (int index = Pair.second(series.valueAt(found)); index > 0; index--) {
      long tag = series.valueAt(found + index);
      grid.put(Pair.first(tag), Pair.second(tag));
    }
  }

  void closeRow(Measurement measurement, long time) {
    if (measurement.grid.rows() == 0) {
      use(measurement);
    }
    measurement.grid.closeRow(time);
  }

  /// Adds a line that was read plainly, and remembers its spellings.
  void add(Point point, byte[] bytes) {
    Measurement measurement = named(point.measurement(), bytes);
    measurement.grid.openRow();
    for (Point.Tag tag : point.tags()) {
      measurement.put(tag, bytes);
    }
    for (Point.Value value : point.values()) {
      measurement.put(value, bytes);
    }
    closeRow(measurement, point.time());
  }

  List<Write> finish(String bucket, Precision precision, byte[] body) {
    used.forEach(measurement -> measurement.grid.spend());
    List<Write> writes = new ArrayList<>(used.size());
    for (Measurement measurement : used) {
      writes.add(measurement.finish(bucket, precision, body));
    }
    return writes;
  }

  /// Drops the last request's rows, and keeps the rest.
  void start(int bodyBytes) {
    used.forEach(measurement -> measurement.grid.clear());
    used.clear();
    series.warmFor(bodyBytes);
  }

  private void use(Measurement measurement) {
    if (used.size() == LineLimits.MEASUREMENTS) {
      throw new TooLargeException(
          Text.format("the request has more than %,d measurements", LineLimits.MEASUREMENTS));
    }
    used.add(measurement);
  }

  private Measurement named(Point.Name name, byte[] bytes) {
    int place = names.find(bytes, name.from(), name.to());
    if (place == Spellings.ABSENT) {
      int id = count++;
      if (id == all.length) {
        all = Arrays.copyOf(all, 2 * id + 1);
      }
      budget.hold(Measurement.OWN_BYTES + 3L * (name.to() - name.from()));
      all[id] = new Measurement(name.text(), symbols, budget);
      place = names.add(bytes, name.from(), name.to(), id);
    }
    return all[(int) names.valueAt(place)];
  }

  /// Tags multiply into many series, so a new one is put together from its parts without parsing.
  private int composeSeries(byte[] bytes, int from, int to) {
    int end = endOfPart(bytes, from, to);
    int name = names.find(bytes, from, end);
    if (name == Spellings.ABSENT || to - from > LineLimits.KEY_BYTES) {
      return Spellings.ABSENT;
    }
    int id = (int) names.valueAt(name);
    long[] value = new long[8];
    int tags = 0;
    while (end < to) {
      int start = end + 1;
      end = endOfPart(bytes, start, to);
      if (++tags == value.length) {
        value = Arrays.copyOf(value, 2 * tags);
      }
      value[tags] = all[id].knownTag(bytes, start, end);
      if (value[tags] == Spellings.ABSENT) {
        return Spellings.ABSENT;
      }
    }
    Arrays.sort(value, 1, tags + 1);
    for (int index = 1; index < tags; index++) {
      if (Pair.first(value[index]) == Pair.first(value[index + 1])) {
        return Spellings.ABSENT;
      }
    }
    value[0] = Pair.of(id, tags);
    budget.addName(to - from);
    return series.add(bytes, from, to, Arrays.copyOf(value, tags + 1));
  }

  private static int endOfPart(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] != ',' || (at > from && bytes[at - 1] == '\\'))) {
      at++;
    }
    return at;
  }
}
