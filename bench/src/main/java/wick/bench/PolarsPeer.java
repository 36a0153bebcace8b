package wick.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import wick.data.WickException;

/// Polars, through a Python that has it. Its queries are in `polars_peer.py`.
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
        Processes.inProject("bench/src/main/python/polars_peer.py"),
        layout.name().toLowerCase(Locale.ROOT),
        input.toString(),
        output.toString(),
        job instanceof Job.Bars bars ? Long.toString(bars.seconds()) : "");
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
