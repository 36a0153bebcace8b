package wick.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import wick.data.WickException;

/// Polars, through a Python that has it. Its queries are in `src/main/python`.
record PolarsPeer(String python, String version) {
  private static final String VARIABLE = "WICK_BENCH_PYTHON";
  private static final String REMEDY =
      "run `python3 -m venv DIR && DIR/bin/pip install polars`, and set "
          + VARIABLE
          + " to DIR/bin/python";

  /// Takes `WICK_BENCH_PYTHON`, else `python3`, else an environment that it makes in `data`.
  static PolarsPeer find(Path data) {
    String chosen = System.getenv(VARIABLE);
    if (chosen != null && !chosen.isEmpty()) {
      return in(chosen)
          .orElseThrow(() -> new WickException(chosen + " cannot import Polars", REMEDY));
    }
    Path environment = data.resolve("python");
    String python = environment.resolve("bin", "python").toString();
    return in("python3")
        .or(() -> in(python))
        .or(() -> install(environment).flatMap(_ -> in(python)))
        .orElseThrow(() -> new WickException("no Python with Polars was found", REMEDY));
  }

  List<String> command(Job job, Layout layout, Path input, Path output) {
    return List.of(
        python,
        script("polars_peer.py"),
        argument(layout),
        input.toString(),
        output.toString(),
        job instanceof Job.Bars bars ? Long.toString(bars.seconds()) : "");
  }

  Engine start(Layout layout, Path parquet) throws IOException {
    // -B leaves no compiled copy of the imported script among the sources.
    List<String> command =
        List.of(python, "-B", script("polars_store.py"), argument(layout), parquet.toString());
    return new ChildEngine(command, PolarsPeer::wordings);
  }

  private static List<String> wordings(Question question) {
    return switch (question) {
      case Job.Bars bars ->
          Stream.of("bars_by_hash ", "bars_by_run ", "bars_by_window ")
              .map(method -> method + bars.seconds())
              .toList();
      case Question.Span span ->
          List.of("span " + span.symbol() + " " + span.from() + " " + span.before());
      case Question.Last _ -> List.of("last_by_hash", "last_by_run");
    };
  }

  private static String script(String name) {
    return Processes.inProject("bench/src/main/python/" + name);
  }

  private static String argument(Layout layout) {
    return layout.name().toLowerCase(Locale.ROOT);
  }

  private static Optional<PolarsPeer> in(String python) {
    return Processes.attempt(python, "-c", "import polars; print(polars.__version__)")
        .map(version -> new PolarsPeer(python, version));
  }

  private static Optional<String> install(Path environment) {
    System.err.println("Installing Polars with micromamba in " + environment);
    return Processes.attempt(
        "micromamba", "create", "-y", "-p", environment.toString(), "-c", "conda-forge", "polars");
  }
}
