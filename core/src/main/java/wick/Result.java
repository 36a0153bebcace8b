package wick;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Field;
import wick.data.InOrder;
import wick.data.Schema;
import wick.data.Times;
import wick.data.Type;
import wick.data.Zone;
import wick.query.Answer;
import wick.write.Format;
import wick.write.Output;

/// The rows that a query gives. They are computed as they are read, which can be done once. For one
/// thread.
///
/// ```java
/// for (Batch bars : result) {
///   double[] closes = bars.doubles("close"); // The first bars.rows() of them count.
/// }
/// ```
public final class Result implements Iterable<Batch>, AutoCloseable {
  private final Answer answer;
  private final Zone zone;
  private final int threads;
  private @Nullable InOrder<Batch> batches;
  private boolean taken;

  Result(Answer answer, Zone zone, int threads) {
    this.answer = answer;
    this.zone = zone;
    this.threads = threads;
  }

  public Schema schema() {
    return answer.rows().schema();
  }

  /// Sentences for the user, such as that a symbol was not found.
  public List<String> notes() {
    return answer.notes();
  }

  /// A sentence on how much of the table has been read so far.
  public String explain() {
    return answer.explanation().get();
  }

  /// The rows in order, in batches that the caller may keep. Times are nanoseconds since 1970.
  @Override
  public Iterator<Batch> iterator() {
    InOrder<Batch> source = InOrder.map(take().rows(), threads, batch -> batch);
    batches = source;
    return Stream.iterate(source.next(), Objects::nonNull, _ -> source.next())
        .map(Objects::requireNonNull)
        .filter(batch -> batch.rows() > 0)
        .iterator();
  }

  /// Every row, as a map from column to `Instant`, `String`, `Double`, `Long`, `Boolean`,
  /// `BigDecimal` or null. Handy for small results; large ones are better read as batches.
  public List<Map<String, @Nullable Object>> toList() {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    for (Batch batch : this) {
      for (int row = 0; row < batch.rows(); row++) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Field field : schema().fields()) {
          values.put(field.name(), boxed(field.type(), batch.column(field.name()).get(row)));
        }
        rows.add(values);
      }
    }
    return rows;
  }

  private static @Nullable Object boxed(Type type, @Nullable Object value) {
    return switch (value) {
      case Long time when type == Type.TIME -> Times.toInstant(time);
      case Long flag when type == Type.BOOLEAN -> flag == 1;
      case null, default -> value;
    };
  }

  /// Writes a file in the format of its extension, whole or not at all, and returns its rows.
  public long writeTo(Path file) {
    return new Output(Format.ofFile(file), zone, threads).write(take().rows(), file, _ -> {});
  }

  /// Writes to a stream, which stays open, and returns how many rows there were.
  public long writeTo(OutputStream out, Format format) {
    return new Output(format, zone, threads).write(take().rows(), out, _ -> {});
  }

  /// Gives the rows as the engine has them, for a caller with its own way to write them.
  public Answer take() {
    if (taken) {
      throw new IllegalStateException("a result can be read only once; run the request again");
    }
    taken = true;
    return answer;
  }

  @Override
  public void close() {
    try (answer) {
      if (batches != null) {
        batches.close();
      }
    }
  }
}
