package wick.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import wick.data.Batch;
import wick.data.Rows;

/// Results as lists of plain values, which compare with `equals`.
public final class Values {
  private Values() {}

  public static List<List<Object>> of(Rows rows) {
    List<List<Object>> all = new ArrayList<>();
    for (Supplier<Batch> piece = rows.nextPiece(); piece != null; piece = rows.nextPiece()) {
      Batch batch = piece.get();
      for (int row = 0; row < batch.rows(); row++) {
        all.add(row(batch.row(row).toArray()));
      }
    }
    return all;
  }

  /// Instants become nanoseconds, and decimals lose their trailing zeros.
  public static List<Object> row(Object... values) {
    return Arrays.stream(values).map(Values::plain).toList();
  }

  private static Object plain(Object value) {
    return switch (value) {
      case Instant instant -> ClockChanges.nanos(instant);
      case BigDecimal decimal -> decimal.stripTrailingZeros();
      case null, default -> value;
    };
  }

  /// Names the first row that differs, where printing both results would bury it.
  public static void assertSame(List<List<Object>> actual, List<List<Object>> expected) {
    for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
      if (!actual.get(row).equals(expected.get(row))) {
        throw new AssertionError(
            "row " + row + " is " + actual.get(row) + " and should be " + expected.get(row));
      }
    }
    assertThat(actual.size()).as("rows").isEqualTo(expected.size());
  }
}
