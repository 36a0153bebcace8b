package wick.bench;

import static java.util.Objects.requireNonNull;
import static wick.bench.Contender.Clock.SELF_TIMED;
import static wick.bench.Contender.Clock.WHOLE_PROCESS;
import static wick.bench.Role.DUCKDB;
import static wick.bench.Role.POLARS;
import static wick.bench.Role.WICK;
import static wick.bench.Role.WICK_BASE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import wick.bench.Contender.Clock;
import wick.bench.Workload.Trial;

/// Trials of a job on files, with no store.
final class FileTrials {
  private final Rig rig;
  private final Job job;
  private final Map<Role, Contender> contenders = new EnumMap<>(Role.class);

  private FileTrials(Rig rig, Job job, Dataset input) throws IOException {
    this.rig = rig;
    this.job = job;
    addWick(WICK, input);
  }

  /// Against DuckDB and Polars, whose start-up is left out.
  ///
  /// @param peersInput the same ticks in a form that the peers can read
  static Trial race(Job job, Dataset input, Dataset peersInput) {
    return rig -> {
      FileTrials trial = new FileTrials(rig, job, input);
      if (rig.hasPeers()) {
        trial.addDuckDb(peersInput);
        trial.addPolars(peersInput, SELF_TIMED);
      }
      return trial.measureAgainstPeers();
    };
  }

  /// Against Python with Polars, start-up included.
  static Trial startUp(Job job, Dataset input) {
    return rig -> {
      FileTrials trial = new FileTrials(rig, job, input);
      if (rig.hasPeers()) {
        trial.addPolars(input, WHOLE_PROCESS);
      }
      return trial.measureAgainstPeers();
    };
  }

  /// Against Wick itself on `base`.
  ///
  /// @param answer the right result, in files whose names put its rows in order
  static Trial scaling(Job job, Dataset input, Dataset base, Dataset answer) {
    return rig -> {
      FileTrials trial = new FileTrials(rig, job, input);
      trial.addWick(WICK_BASE, base);
      Map<Role, Measurement> costs = trial.measure();
      if (rig.hasPeers()) {
        Answers.requireSame(trial.output(WICK), rig.data().glob(answer));
      }
      return costs;
    };
  }

  private void addWick(Role role, Dataset input) throws IOException {
    contenders.put(role, WickCommand.onFiles(job, rig.data().get(input), output(role)));
  }

  private void addDuckDb(Dataset input) throws IOException {
    String sql = DuckDbSql.onFiles(job, input.layout(), rig.data().glob(input), output(DUCKDB));
    contenders.put(DUCKDB, DuckDbPeer.running(sql, output(DUCKDB)));
  }

  private void addPolars(Dataset input, Clock clock) throws IOException {
    PolarsPeer polars = requireNonNull(rig.polars());
    var command = polars.command(job, input.layout(), rig.data().glob(input), output(POLARS));
    contenders.put(POLARS, new Contender(command, output(POLARS), clock));
  }

  private Map<Role, Measurement> measureAgainstPeers() throws IOException {
    Map<Role, Measurement> costs = measure();
    contenders.keySet().stream()
        .filter(role -> role != WICK)
        .forEach(peer -> Answers.requireSame(output(WICK), output(peer)));
    return costs;
  }

  /// Leaves the last run's results.
  private Map<Role, Measurement> measure() throws IOException {
    Turns turns = new Turns();
    contenders.forEach((role, contender) -> turns.add(role, run -> take(contender, run)));
    return turns.take(rig.runs());
  }

  private Measurement take(Contender contender, int run) throws IOException {
    Measurement cost = contender.run();
    if (run < rig.runs()) {
      // Otherwise it would be written to disk during the next program's turn.
      Files.delete(contender.output());
    }
    return cost;
  }

  private Path output(Role role) {
    return rig.result(role.fileName(job.format()));
  }
}
