package wick.bench;

import static wick.bench.Role.DUCKDB;
import static wick.bench.Role.POLARS;
import static wick.bench.Role.QUESTDB;
import static wick.bench.Role.WICK;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import wick.bench.Workload.Trial;
import wick.data.Text;

/// Queries on each program's own store, once it is warm. One program runs at a time, so that none
/// loses memory or processor time to another that is idle.
record WarmTrial(Dataset input, IOFunction<Rig, List<Question>> questions) implements Trial {
  /// Too many for any program to gain by remembering them.
  private static final int HOURS = 10_000;

  static WarmTrial of(Dataset input, Question question) {
    return new WarmTrial(input, _ -> List.of(question));
  }

  /// Asks for a different symbol and hour each time.
  static WarmTrial ofHours(Dataset input) {
    return new WarmTrial(input, rig -> hoursWithTicks(rig, input));
  }

  @Override
  public Map<Role, Measurement> run(Rig rig) throws IOException {
    List<Question> asked = questions.apply(rig);
    Map<Role, Measurement> costs = new EnumMap<>(Role.class);
    List<Path> answers = new ArrayList<>();
    for (var program : engines(rig).entrySet()) {
      Role role = program.getKey();
      try (Engine engine = program.getValue().get()) {
        Drill drill = new Drill(engine, asked, rig.data().scale());
        answers.addAll(drill.warm(name -> rig.result(role.fileName(name))));
        List<Measurement> repeats = drill.repeat(rig.runs());
        Measurement cost = Measurement.of(repeats);
        costs.put(role, cost);
        System.err.println(
            Text.format(
                "  %s %.3f ms, of %s: %s",
                role, cost.seconds() * 1e3, Text.count(repeats.size(), "repeat"), drill.choice()));
      }
    }
    answers.stream().skip(1).forEach(answer -> Answers.requireSame(answers.getFirst(), answer));
    return costs;
  }

  /// Wick comes first.
  private Map<Role, IOSupplier<Engine>> engines(Rig rig) {
    Stores stores = rig.stores();
    Map<Role, IOSupplier<Engine>> engines = new EnumMap<>(Role.class);
    engines.put(WICK, () -> WickChild.start(stores.wick(input)));
    PolarsPeer polars = rig.polars();
    if (polars != null) {
      engines.put(DUCKDB, () -> new DuckDbEngine(stores.tunedDuckDb(input), input.layout()));
      engines.put(POLARS, () -> polars.start(input.layout(), stores.parquet(input)));
      engines.put(QUESTDB, () -> new QuestDbEngine(stores.questDb(input), input.layout()));
    }
    return engines;
  }

  /// In a scattered order that is the same in every run.
  private static List<Question> hoursWithTicks(Rig rig, Dataset input) throws IOException {
    Path bars = StoreTrials.answer(rig, input, Job.Bars.HOUR, List.of());
    String hours =
        Text.format(
            """
            SELECT sym || ' ' || time FROM read_csv(%s, all_varchar = true)
            ORDER BY hash(sym, time) LIMIT %d
            """,
            DuckDb.literal(bars), HOURS);
    return DuckDb.column(hours).stream()
        .map(row -> row.split(" ", 2))
        .<Question>map(cells -> new Question.Hour(cells[0], Instant.parse(cells[1])))
        .toList();
  }
}
