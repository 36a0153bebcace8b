package wick.bench;

import static wick.bench.Role.DUCKDB;
import static wick.bench.Role.POLARS;
import static wick.bench.Role.QUESTDB;
import static wick.bench.Role.WICK;

import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import wick.bench.QuestDbServer.Commits;
import wick.bench.Workload.Trial;
import wick.data.Text;

/// Queries on each program's own store, once it is warm. One program runs at a time, so that none
/// loses memory or processor time to another that is idle.
///
/// @param serving how a server is asked; null where Wick is asked through its Java API
record WarmTrial(
    Dataset input,
    IOFunction<Rig, List<Question>> questions,
    @Nullable BiFunction<Server, Layout, Engine> serving,
    List<Role> peers)
    implements Trial {
  /// Too many for any program to gain by remembering them.
  private static final int HOURS = 10_000;

  private static final List<Role> PEERS = List.of(DUCKDB, POLARS, QUESTDB);

  static WarmTrial of(Dataset input, Question question) {
    return new WarmTrial(input, _ -> List.of(question), null, PEERS);
  }

  /// Asks for a different symbol and hour each time.
  static WarmTrial ofHours(Dataset input) {
    return ofSpans(input, ChronoUnit.HOURS, hour -> hour);
  }

  /// Asks for each symbol's months in turn.
  static WarmTrial ofMonths(Dataset input) {
    return ofSpans(input, ChronoUnit.MONTHS, hour -> hour.withDayOfMonth(1).withHour(0));
  }

  /// The same questions for Wick's server, against one peer.
  WarmTrial servedAgainst(Role peer) {
    return servedAgainst(peer, ServerEngine::new);
  }

  WarmTrial servedAgainst(Role peer, BiFunction<Server, Layout, Engine> engines) {
    return new WarmTrial(input, questions, engines, List.of(peer));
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
    engines.put(
        WICK,
        () ->
            serving != null
                ? served(new WickServer(stores.wick(input)))
                : WickChild.start(stores.wick(input)));
    PolarsPeer polars = rig.polars();
    if (polars != null) {
      engines.put(DUCKDB, () -> new DuckDbEngine(stores.tunedDuckDb(input), input.layout()));
      engines.put(POLARS, () -> polars.start(input.layout(), stores.parquet(input)));
      engines.put(
          QUESTDB, () -> served(new QuestDbServer(stores.questDb(input), Commits.UNSYNCED)));
    }
    engines.keySet().removeIf(role -> role != WICK && !peers.contains(role));
    return engines;
  }

  private Engine served(Server server) {
    return serving == null
        ? new ServerEngine(server, input.layout())
        : serving.apply(server, input.layout());
  }

  /// @param start gives the start of the span that an hour is in
  private static WarmTrial ofSpans(
      Dataset input, ChronoUnit length, UnaryOperator<OffsetDateTime> start) {
    IOFunction<Rig, List<Question>> spans =
        rig ->
            hoursWithTicks(rig, input).stream()
                .map(row -> row.split(" ", 2))
                .<Question>map(cells -> {
                  OffsetDateTime from = start.apply(OffsetDateTime.parse(cells[1]));
                  return new Question.Span(
                      cells[0], from.toInstant(), from.plus(1, length).toInstant());
                })
                .distinct()
                .toList();
    return new WarmTrial(input, spans, null, PEERS);
  }

  /// Each is a symbol, a space and a time, in a scattered order that is the same in every run.
  private static List<String> hoursWithTicks(Rig rig, Dataset input) throws IOException {
    Path bars = StoreTrials.answer(rig, input, Job.Bars.HOUR, List.of());
    String hours =
        Text.format(
            """
            SELECT sym || ' ' || time FROM read_csv(%s, all_varchar = true)
            ORDER BY hash(sym, time) LIMIT %d
            """,
            DuckDb.literal(bars), HOURS);
    return DuckDb.column(hours);
  }
}
