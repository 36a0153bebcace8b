package wick.bench;

import static wick.bench.Contender.Clock.SELF_TIMED;

import java.nio.file.Path;
import java.util.List;

/// DuckDB as a process of its own.
public final class DuckDbPeer {
  private DuckDbPeer() {}

  /// Runs the SQL that is its argument, and prints the nanoseconds that it took.
  public static void main(String[] arguments) {
    System.out.println(DuckDb.execute(arguments[0]));
  }

  static String version() {
    return DuckDb.column("SELECT version()").getFirst();
  }

  static Contender running(String sql, Path output) {
    return new Contender(Processes.java(List.of(), DuckDbPeer.class, sql), output, SELF_TIMED);
  }
}
