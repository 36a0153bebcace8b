package wick.query;

import java.util.List;
import wick.data.Rows;
import wick.read.ScanReport;

/// A query's result, and what the user should know about it. Close it when both are done with.
///
/// @param roughRows about how many rows there are
/// @param notes sentences for the user, such as how many repeats were dropped
/// @param report has the bad rows that were left out
public record Answer(Rows rows, long roughRows, List<String> notes, ScanReport report)
    implements AutoCloseable {
  @Override
  public void close() {
    try (report) {
      rows.close();
    }
  }
}
