package wick.server.gateway;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import wick.Wick;
import wick.data.Resources;
import wick.data.Text;
import wick.data.Zone;
import wick.query.Answer;
import wick.query.Query;
import wick.query.TableQueries;
import wick.server.auth.Denial;
import wick.server.pipeline.Pace;
import wick.server.pipeline.PipelineTable;
import wick.server.pipeline.Pipelines;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.store.TableName;

/// Answers the queries of callers with tokens.
public final class Gateway {
  /// For a table whose pipeline sets no other.
  static final Duration TIME_LIMIT = Duration.ofMinutes(10);

  private final Wick wick;
  private final Pipelines pipelines;
  private final Turns turns;

  public Gateway(Wick wick, Pipelines pipelines, Turns turns) {
    this.wick = wick;
    this.pipelines = pipelines;
    this.turns = turns;
  }

  public Served query(TableName name, Query query, AsOf asOf, Asker asker) {
    asker.requireRead(name);
    asker.caller().requireMayRead(name.bucket(), asOf);
    Snapshot table = wick.table(name).describe(asOf);
    return serve(name, query.zone(), asker, given -> TableQueries.answer(table, query, given));
  }

  /// Refinery's getTicks. A value is text, a number, a date, a time, or a list or map of those.
  public Served getTicks(Map<String, ?> values, Asker asker) {
    Keys keys = Keys.ofTicks(values, pipelines.taxonomyKeys(), wick.store().clock());
    return serve(Question.ofTicks(keys, route(keys, asker)), asker);
  }

  /// Refinery's getStats. A function in a pair is given by its name in q, such as `avg`.
  public Served getStats(Map<String, ?> values, Asker asker) {
    Keys keys = Keys.ofStats(values, pipelines.taxonomyKeys(), wick.store().clock());
    return serve(Question.ofStats(keys, route(keys, asker)), asker);
  }

  private Served serve(Question question, Asker asker) {
    return serve(question.table().name(), question.query().zone(), asker, question::answer);
  }

  private Served serve(TableName name, Zone zone, Asker asker, Function<Resources, Answer> work) {
    Turns.Turn turn = turn(name, asker);
    try {
      return new Served(name, work.apply(turn.resources()), zone, turn);
    } catch (RuntimeException | Error e) {
      turn.close();
      throw e;
    }
  }

  Turns.Turn turn(TableName name, Asker asker) {
    PipelineTable piped = pipelines.find(name);
    Duration limit =
        requireNonNullElse(piped == null ? null : piped.pipeline().timeout(), TIME_LIMIT);
    Duration asked = requireNonNullElse(asker.timeout(), limit);
    return turns.take(Collections.min(List.of(limit, asked)), asker.hasLeft());
  }

  Pace pace(TableName name) {
    PipelineTable piped = pipelines.find(name);
    return piped == null ? Pace.DIRECT : piped.pipeline().pace();
  }

  /// A pipeline's table or, with no taxonomy, any other by its own name.
  private Snapshot route(Keys keys, Asker asker) {
    String dataType = keys.required("dataType");
    Map<String, String> taxonomy = keys.taxonomy();
    PipelineTable routed =
        pipelines.route(dataType, taxonomy, name -> asker.caller().mayRead(name.bucket()));
    if (routed != null) {
      return wick.table(routed.name()).describe(AsOf.LATEST);
    }
    if (!taxonomy.isEmpty()) {
      throw new Denial(
          Denial.Kind.NOT_FOUND,
          "no pipeline with that taxonomy shows this token the table " + Text.quote(dataType),
          "check dataType, the taxonomy and the pipeline's expose-to-gw");
    }
    TableName name = TableName.parse(dataType);
    asker.requireRead(name);
    PipelineTable piped = pipelines.find(name);
    if (piped != null && !piped.pipeline().exposed()) {
      throw new Denial(
          Denial.Kind.NOT_FOUND,
          "the pipeline of " + Text.quote(dataType) + " is not exposed to the gateway",
          "set its expose-to-gw");
    }
    return wick.table(name).describe(AsOf.LATEST);
  }
}
