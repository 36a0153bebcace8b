package wick.server.influx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.data.Text;
import wick.data.Times;
import wick.flux.AnnotatedCsv;
import wick.flux.CsvDialect;
import wick.flux.Flux;
import wick.flux.value.FluxLimits;
import wick.server.gateway.Asker;
import wick.server.gateway.Scripts;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;

/// `/api/v2/query`: a script in, and annotated CSV out.
final class FluxRoute {
  private static final int BODY_BYTES = 2 * FluxLimits.SCRIPT_CHARACTERS;

  private final Scripts scripts;
  private final Lookup lookup;
  private final Clock clock;

  private record Asked(
      @Nullable String query,
      @Nullable String type,
      @Nullable Dialect dialect,
      @Nullable String now,
      @Nullable JsonNode extern) {}

  private record Dialect(
      @Nullable Boolean header, @Nullable String delimiter, @Nullable List<String> annotations) {
    CsvDialect toCsv() {
      return new CsvDialect(
          requireNonNullElse(header, true),
          delimiter == null || delimiter.isEmpty() ? "," : delimiter,
          annotations == null ? List.of() : annotations.stream().map(String::valueOf).toList());
    }
  }

  FluxRoute(Scripts scripts, Lookup lookup, Clock clock) {
    this.scripts = scripts;
    this.lookup = lookup;
    this.clock = clock;
  }

  List<Route> routes() {
    return List.of(new Route("POST", "/api/v2/query", Access.TOKEN, this::query));
  }

  private void query(Call call) throws IOException {
    lookup.checkOrganisation(call);
    Asked asked = read(call);
    if (asked.type() != null && !List.of("", "flux").contains(asked.type())) {
      throw new Refusal(Code.INVALID, "unknown query type " + Text.quote(asked.type()));
    } else if (asked.query() == null || asked.query().isBlank()) {
      throw new Refusal(Code.INVALID, "request body requires either query or AST");
    }
    CsvDialect dialect = asked.dialect() == null ? CsvDialect.PLAIN : asked.dialect().toCsv();
    Flux script = Flux.parse(asked.query());
    long now = now(asked.now());
    Map<String, Object> options = Externs.options(asked.extern());
    CsvReply reply = new CsvReply(call);
    AnnotatedCsv csv = new AnnotatedCsv(dialect, reply);
    try {
      scripts.run(script, now, options, new Asker(call.caller(), null, call::hasLeft), csv::write);
    } catch (RuntimeException e) {
      if (!reply.hasBegun()) {
        throw e;
      }
      csv.writeError(String.valueOf(call.refusalFor(e).getMessage()));
    }
    reply.finish();
  }

  private static Asked read(Call call) throws IOException {
    String type = requireNonNullElse(call.header("Content-Type"), "").toLowerCase(Locale.ROOT);
    return type.startsWith("application/vnd.flux")
        ? new Asked(new String(call.body(BODY_BYTES).readAllBytes(), UTF_8), null, null, null, null)
        : call.json(Asked.class);
  }

  /// Go's client sends the year 1 for none.
  private long now(@Nullable String given) {
    return given == null || given.isEmpty() || given.startsWith("0001-01-01T00:00:00")
        ? Times.of(clock.instant())
        : Externs.time(given).nanos();
  }
}
