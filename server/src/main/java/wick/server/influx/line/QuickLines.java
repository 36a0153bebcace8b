package wick.server.influx.line;

import static wick.server.influx.line.QuickValues.UNUSUAL;

import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.read.text.Swar;

/// Reads lines whose series and fields are known, eight bytes at a time and with no allocation.
///
/// It leaves no trace of a line unless it recognises all of it, and never finds fault with one.
final class QuickLines {
  /// No part of a line that is this short can be over a limit.
  private static final int MOST_BYTES = LineLimits.KEY_BYTES - 8;

  private final QuickValues values = new QuickValues();
  private final QuickTimes times = new QuickTimes();

  void start(Precision precision) {
    times.start(precision);
  }

  /// Reads lines until one is unusual or the body ends, and returns where it stopped.
  int read(Body body, int from, Measurements measurements) {
    int at = from;
    while (at < body.length()) {
      int next = line(body.bytes(), at, body.length(), measurements);
      if (next == UNUSUAL) {
        break;
      }
      at = next;
    }
    return at;
  }

  private int line(byte[] bytes, int start, int limit, Measurements measurements) {
    int at = endOfSeries(bytes, start);
    int series = at == UNUSUAL ? Spellings.ABSENT : measurements.findSeries(bytes, start, at);
    if (series == Spellings.ABSENT) {
      return UNUSUAL;
    }
    Measurement measurement = measurements.measurementOf(series);
    measurements.openRow(series, measurement.grid);
    at = readFields(measurement, bytes, at + 1, limit);
    long time = LongColumn.NULL;
    if (at != UNUSUAL && bytes[at] == ' ') {
      at = times.read(bytes, at + 1);
      time = times.time();
    }
    at = at == UNUSUAL ? UNUSUAL : afterNewline(bytes, at);
    if (at == UNUSUAL || at - start > MOST_BYTES) {
      measurement.grid.abandonRow();
      return UNUSUAL;
    }
    measurements.closeRow(measurement, time);
    return at;
  }

  private static int afterNewline(byte[] bytes, int at) {
    if (bytes[at] == '\n') {
      return at + 1;
    }
    return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : UNUSUAL;
  }

  /// Expects each field to follow the one that it followed before. Returns the end of the last.
  private int readFields(Measurement measurement, byte[] bytes, int from, int limit) {
    FieldKey previous = null;
    FieldKey key = measurement.firstField;
    for (int at = from; ; at++) {
      if (key == null || !key.isAt(bytes, at)) {
        key = lookUp(measurement, previous, bytes, at);
        if (key == null) {
          return UNUSUAL;
        }
      }
      at = values.read(bytes, at + key.length(), limit);
      int column = key.column(values.type());
      if (at == UNUSUAL || column == FieldKey.NO_COLUMN) {
        return UNUSUAL;
      }
      measurement.grid.put(column, values.cell());
      if (bytes[at] != ',') {
        return at;
      }
      previous = key;
      key = key.follower;
    }
  }

  private static @Nullable FieldKey lookUp(
      Measurement measurement, @Nullable FieldKey previous, byte[] bytes, int from) {
    int end = from;
    long marks;
    do {
      long word = Swar.word(bytes, end);
      marks = Swar.equalTo(word, '=') | Swar.equalTo(word, '\n');
      end += Swar.firstMarked(marks);
    } while (marks == 0);
    FieldKey key = bytes[end] == '=' ? measurement.knownField(bytes, from, end) : null;
    if (previous == null) {
      measurement.firstField = key;
    } else {
      previous.follower = key;
    }
    return key;
  }

  /// The first space that is not escaped, or [QuickValues#UNUSUAL] if a control character is first.
  private static int endOfSeries(byte[] bytes, int from) {
    int at = from;
    while (true) {
      long marks = Swar.below(Swar.word(bytes, at), ' ' + 1);
      if (marks == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Swar.firstMarked(marks);
      if (bytes[at] != ' ' || at == from) {
        return UNUSUAL;
      }
      if (bytes[at - 1] != '\\') {
        return at;
      }
      at++;
    }
  }
}
