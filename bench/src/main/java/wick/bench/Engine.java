package wick.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// A program that has its store open, and answers one query after another.
interface Engine extends Closeable {
  /// The queries that answer `question`: as many, in the same order, for any of its kind. Which is
  /// quickest depends on the data and the machine, so [WarmTrial] tries them all.
  List<String> wordings(Question question);

  /// Makes every row of the result in the program's own form, and returns the nanoseconds taken.
  long time(String query) throws IOException;

  void save(String query, Path answer) throws IOException;

  /// What [#save] writes, as a file extension.
  default String format() {
    return "parquet";
  }
}
