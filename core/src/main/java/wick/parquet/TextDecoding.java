package wick.parquet;

import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.NumberPrinter;
import wick.data.TextColumn;
import wick.data.TimePrinter;
import wick.data.Type;
import wick.data.Zone;

/// The [Decoder]s that give text.
final class TextDecoding {
  private static final DateTimeFormatter TIME_OF_DAY =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.ROOT);

  private TextDecoding() {}

  static TextColumn strings(ColumnReader reader) {
    byte[] bytes = reader.getBinaryValues();
    int[] starts = reader.getBinaryStarts();
    int[] ends = reader.getBinaryEnds();
    Validity validity = reader.getLeafValidity();
    TextColumn text = allNull(reader);
    for (int row = 0; row < reader.getRecordCount(); row++) {
      if (validity.isNotNull(row)) {
        text.set(row, bytes, starts[row], ends[row]);
      }
    }
    return text;
  }

  static TextColumn uuids(ColumnReader reader) {
    ByteBuffer bytes = ByteBuffer.wrap(reader.getBinaryValues());
    int[] starts = reader.getBinaryStarts();
    return spell(
        reader,
        row -> new UUID(bytes.getLong(starts[row]), bytes.getLong(starts[row] + 8)).toString());
  }

  static TextColumn unsigned(ColumnReader reader) {
    long[] values = NumberDecoding.longs(reader);
    return spell(reader, row -> Long.toUnsignedString(values[row]));
  }

  static TextColumn timesOfDay(ColumnReader reader, long unitNanos) {
    long[] counts = NumberDecoding.longs(reader);
    return spell(reader, row -> TIME_OF_DAY.format(LocalTime.ofNanoOfDay(counts[row] * unitNanos)));
  }

  /// Spells the values of another type as CSV output would.
  static Decoder asText(Decoder decoder, Type type) {
    return reader -> {
      Column column = decoder.decode(reader);
      return spell(reader, row -> text(column.get(row), type));
    };
  }

  private static String text(@Nullable Object value, Type type) {
    return switch (value) {
      case null -> "";
      case Long time when type == Type.TIME -> TimePrinter.text(time, Zone.UTC);
      case Long flag when type == Type.BOOLEAN -> Boolean.toString(flag != 0);
      case Double number -> NumberPrinter.text(number);
      default -> value.toString();
    };
  }

  private static TextColumn spell(ColumnReader reader, IntFunction<String> spelling) {
    Validity validity = reader.getLeafValidity();
    TextColumn text = allNull(reader);
    for (int row = 0; row < reader.getRecordCount(); row++) {
      if (validity.isNotNull(row)) {
        text.set(row, spelling.apply(row));
      }
    }
    return text;
  }

  private static TextColumn allNull(ColumnReader reader) {
    TextColumn text = new TextColumn();
    text.reserve(reader.getRecordCount());
    return text;
  }
}
