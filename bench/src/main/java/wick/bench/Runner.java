package wick.bench;

import static java.util.Objects.requireNonNull;
import static wick.bench.Contender.Clock.SELF_TIMED;
import static wick.bench.Contender.Clock.WHOLE_PROCESS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import wick.bench.Contender.Clock;
import wick.bench.Contender.Role;
import wick.bench.Workload.Faster;
import wick.bench.Workload.NoSlowerThanPython;
import wick.bench.Workload.Scales;
import wick.data.Text;

/// Measures a workload. The programs take turns, so that a slow spell of the machine is shared.
final class Runner {
  private final DataFolder data;
  private final int runs;
  private final @Nullable PolarsPeer polars;
  private final Path scratch;

  /// Without `polars`, no peer runs and no answer is checked.
  Runner(DataFolder data, int runs, @Nullable PolarsPeer polars) {
    this.data = data;
    this.runs = runs;
    this.polars = polars;
    this.scratch = data.root().resolve("results-" + ProcessHandle.current().pid());
  }

  /// Throws if a program fails or the answers differ, and then leaves the results to be looked at.
  Map<Role, Measurement> measure(Workload workload) throws IOException {
    List<Contender> contenders = contenders(workload);
    Files.createDirectories(scratch);

    Map<Role, List<Measurement>> all = new EnumMap<>(Role.class);
    for (int run = 1; run <= runs; run++) {
      boolean checked = run == 1 && polars != null;
      for (Contender contender : contenders) {
        Measurement cost = contender.run();
        all.computeIfAbsent(contender.role(), _ -> new ArrayList<>()).add(cost);
        System.err.println(
            Text.format(
                "%s, run %d: %s %.3f s", workload.name(), run, contender.role(), cost.seconds()));
        if (!checked) {
          Files.delete(contender.output());
        }
      }
      if (checked) {
        check(workload, contenders);
        FileUtils.cleanDirectory(scratch.toFile());
      }
    }
    FileUtils.deleteDirectory(scratch.toFile());

    Map<Role, Measurement> medians = new EnumMap<>(Role.class);
    all.forEach((role, costs) -> medians.put(role, Measurement.of(costs)));
    return medians;
  }

  /// Wick comes first.
  private List<Contender> contenders(Workload workload) throws IOException {
    Job job = workload.job();
    Contender wick = wick(Role.WICK, job, workload.input());
    return switch (workload.target()) {
      case Scales scales -> List.of(wick, wick(Role.WICK_BASE, job, scales.base()));
      case Faster _, NoSlowerThanPython _ when polars == null -> List.of(wick);
      case Faster faster ->
          List.of(
              wick, duckDb(job, faster.peersInput()), polars(job, faster.peersInput(), SELF_TIMED));
      case NoSlowerThanPython _ -> List.of(wick, polars(job, workload.input(), WHOLE_PROCESS));
    };
  }

  private void check(Workload workload, List<Contender> contenders) throws IOException {
    List<Path> expected =
        workload.target() instanceof Scales scales
            ? List.of(data.glob(scales.answer()))
            : contenders.stream().skip(1).map(Contender::output).toList();
    expected.forEach(answer -> Answers.requireSame(contenders.getFirst().output(), answer));
  }

  private Contender wick(Role role, Job job, Dataset input) throws IOException {
    Path output = output(role, job);
    List<String> command = new ArrayList<>(List.of(Processes.inProject("bin/wick")));
    command.addAll(
        switch (job) {
          case Job.Bars bars -> List.of("bars", "--every", bars.every());
          case Job.Ticks _ -> List.of("ticks");
        });
    command.addAll(List.of(data.get(input).toString(), "-o", output.toString()));
    return new Contender(role, command, output, WHOLE_PROCESS);
  }

  private Contender duckDb(Job job, Dataset input) throws IOException {
    Path output = output(Role.DUCKDB, job);
    List<String> command = DuckDbPeer.command(job, input.layout(), data.glob(input), output);
    return new Contender(Role.DUCKDB, command, output, SELF_TIMED);
  }

  private Contender polars(Job job, Dataset input, Clock clock) throws IOException {
    Path output = output(Role.POLARS, job);
    List<String> command =
        requireNonNull(polars).command(job, input.layout(), data.glob(input), output);
    return new Contender(Role.POLARS, command, output, clock);
  }

  private Path output(Role role, Job job) {
    return scratch.resolve(role.name().toLowerCase(Locale.ROOT) + "." + job.format());
  }
}
