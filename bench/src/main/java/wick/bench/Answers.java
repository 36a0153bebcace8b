package wick.bench;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import wick.data.Text;
import wick.data.WickException;

/// Compares two results with DuckDB: the same columns, and the same rows in the same order.
///
/// Cells are compared by value, since each program spells times and numbers in its own way.
final class Answers {
  /// Wick's sums are exact. The peers add floats, in an order that varies from run to run.
  private static final double SUM_TOLERANCE = 1e-9;

  private Answers() {}

  /// Throws unless the two agree and have rows. A pattern stands for its files in name order.
  static void requireSame(Path actual, Path expected) {
    List<String> columns = columns(actual);
    if (!columns.equals(columns(expected))) {
      throw differ(actual, expected, columns + " against " + columns(expected));
    }
    if (DuckDb.column("FROM " + table(actual) + " LIMIT 1").isEmpty()) {
      throw differ(actual, expected, "the first has no rows");
    }
    String same = columns.stream().map(Answers::same).collect(joining(" AND "));
    // A positional join pads the shorter side with nulls, so a missing row is a difference too.
    String firstDifference =
        Text.format(
            """
            SELECT a::VARCHAR || ' against ' || b::VARCHAR
            FROM %s a POSITIONAL JOIN %s b WHERE (%s) IS NOT TRUE LIMIT 1
            """,
            table(actual), table(expected), same);
    List<String> difference = DuckDb.column(firstDifference);
    if (!difference.isEmpty()) {
      throw differ(actual, expected, difference.getFirst());
    }
  }

  private static String same(String column) {
    return switch (column) {
      case "time" -> "a.time::TIMESTAMP_NS = b.time::TIMESTAMP_NS";
      case "sym" -> "a.sym = b.sym";
      case "volume", "vwap" ->
          Text.format(
              "(a.%1$s IS NULL AND b.%1$s IS NULL"
                  + " OR abs(a.%1$s::DOUBLE / b.%1$s::DOUBLE - 1) < %2$s)",
              column, SUM_TOLERANCE);
      default -> Text.format("a.%1$s::DOUBLE = b.%1$s::DOUBLE", column);
    };
  }

  private static List<String> columns(Path result) {
    return DuckDb.column("DESCRIBE FROM " + table(result));
  }

  private static String table(Path result) {
    return result.toString().endsWith(".parquet")
        ? "read_parquet(" + DuckDb.literal(result) + ")"
        : "read_csv(" + DuckDb.literal(result) + ", header = true, all_varchar = true)";
  }

  private static WickException differ(Path actual, Path expected, String how) {
    return new WickException(
        "the answers differ: " + how, "compare " + actual + " with " + expected);
  }
}
