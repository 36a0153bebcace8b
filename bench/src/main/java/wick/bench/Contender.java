package wick.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wick.data.WickException;

/// One program doing a job as a process of its own, with its result in `output`.
record Contender(List<String> command, Path output, Clock clock) {
  /// GNU time reports the kernel's own count of a process's peak memory, which Java cannot ask for.
  private static final Optional<String> GNU_TIME =
      Stream.of("time", "gtime")
          .filter(time -> Processes.attempt(time, "-f", "%M", "true").isPresent())
          .findFirst();

  enum Clock {
    WHOLE_PROCESS,
    /// The program prints the nanoseconds that its work took, which leaves out its start-up.
    SELF_TIMED
  }

  Measurement run() throws IOException {
    Path log = output.resolveSibling("log");
    Path peak = output.resolveSibling("peak");
    List<String> watched = new ArrayList<>();
    GNU_TIME.ifPresent(time -> watched.addAll(List.of(time, "-f", "%M", "-o", peak.toString())));
    watched.addAll(command);
    // DuckDB spills into its working folder.
    ProcessBuilder program =
        new ProcessBuilder(watched)
            .directory(log.toFile().getParentFile())
            .redirectError(log.toFile());

    long began = System.nanoTime();
    String printed;
    try {
      printed = Processes.output(program);
    } catch (IOException e) {
      String said = Files.exists(log) ? Files.readString(log).strip() : "";
      throw new WickException(
          "a program failed (" + e.getMessage() + "): " + said, "run it alone: " + command, e);
    }
    long nanos = clock == Clock.SELF_TIMED ? Long.parseLong(printed) : System.nanoTime() - began;
    double kibibytes =
        GNU_TIME.isPresent() ? Double.parseDouble(Files.readString(peak)) : Double.NaN;
    return new Measurement(nanos / 1e9, kibibytes * 1024 / 1e6);
  }
}
