package wick.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// A database in a process of its own, which listens on one loopback port until it is closed.
/// Queries share one connection, and so come from one thread at a time.
interface Server extends Closeable {
  Process process();

  /// A further connection.
  Http connect() throws IOException;

  /// Where to post line protocol whose times are microseconds.
  String writeTarget();

  /// Does what is best done before a table's first line comes.
  void prepare(String table, Feed.Shape shape) throws IOException;

  /// The rows that a query would see now.
  long count(String table) throws IOException;

  String wording(Question question, String table, Layout layout);

  void writeCsv(String query, OutputStream out) throws IOException;

  default void save(String query, Path answer) throws IOException {
    try (OutputStream out = Files.newOutputStream(answer)) {
      writeCsv(query, out);
    }
  }

  /// Returns the nanoseconds until the last byte of the answer.
  default long time(String query) throws IOException {
    long began = System.nanoTime();
    writeCsv(query, OutputStream.nullOutputStream());
    return System.nanoTime() - began;
  }
}
