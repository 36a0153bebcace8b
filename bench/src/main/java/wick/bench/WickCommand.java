package wick.bench;

import static wick.bench.Contender.Clock.WHOLE_PROCESS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The `bin/wick` commands that are timed, each as a whole process.
final class WickCommand {
  static final String TABLE = "ticks";

  private WickCommand() {}

  static Contender onFiles(Job job, Path input, Path output) {
    return query(job, List.of(input.toString()), output);
  }

  static Contender onStore(Job job, Path store, List<String> selection, Path output) {
    List<String> source = new ArrayList<>(List.of("--table", TABLE, "--store", store.toString()));
    source.addAll(selection);
    return query(job, source, output);
  }

  static Contender load(Path input, Path store) {
    return wick(List.of("load", TABLE, input.toString(), "--store", store.toString()), store);
  }

  private static Contender query(Job job, List<String> source, Path output) {
    List<String> arguments =
        new ArrayList<>(
            switch (job) {
              case Job.Bars bars -> List.of("bars", "--every", bars.every());
              case Job.Ticks _ -> List.of("ticks");
            });
    arguments.addAll(source);
    arguments.addAll(List.of("-o", output.toString()));
    return wick(arguments, output);
  }

  private static Contender wick(List<String> arguments, Path output) {
    List<String> command = new ArrayList<>(List.of(Processes.inProject("bin/wick")));
    command.addAll(arguments);
    return new Contender(command, output, WHOLE_PROCESS);
  }
}
