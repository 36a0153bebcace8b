package wick.query;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Rows;
import wick.read.ScanReport;

/// A query's result, and what the user should know about it. Close it when both are done with.
///
/// @param roughRows about how many rows there are
/// @param notes sentences for the user, such as how many repeats were dropped
/// @param report for files, has the bad rows that were left out
/// @param explanation a sentence on what has been read so far
/// @param release frees what the rows were read through
public record Answer(
    Rows rows,
    long roughRows,
    List<String> notes,
    @Nullable ScanReport report,
    Supplier<String> explanation,
    Runnable release)
    implements AutoCloseable {
  @Override
  public void close() {
    try {
      rows.close();
    } finally {
      release.run();
    }
  }
}
