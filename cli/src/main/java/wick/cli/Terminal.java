package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.WickException;

/// The process's three streams and its environment. Every message passes through here, with its
/// controls spelt out.
///
/// @param isOutputOnScreen whether `out` is a terminal
/// @param isErrorOnScreen whether `err` is
record Terminal(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean isOutputOnScreen,
    boolean isErrorOnScreen,
    Map<String, String> environment) {

  /// Java cannot tell of one stream alone whether it is a terminal, so `bin/wick` says.
  static Terminal ofProcess() {
    return new Terminal(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Boolean.getBoolean("wick.stdout.terminal"),
        Boolean.getBoolean("wick.stderr.terminal"),
        System.getenv());
  }

  /// A variable of the environment, or null if it is unset or empty.
  @Nullable String variable(String name) {
    String value = environment.get(name);
    return value == null || value.isEmpty() ? null : value;
  }

  /// Writes text that the caller has made safe.
  void print(String text) {
    try {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw WickException.io("cannot write the output", e, "check where it goes");
    }
  }

  void note(String sentence) {
    err.println(Text.printable(sentence));
  }

  void fail(WickException failure) {
    note("wick: " + failure.problem() + ".");
    note("To fix: " + failure.remedy() + ".");
  }

  void trace(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    trace.toString().replace("\t", "    ").lines().forEach(this::note);
  }

  ProgressDisplay progress(boolean quiet) {
    return new ProgressDisplay(isErrorOnScreen && !quiet ? err : null);
  }
}
