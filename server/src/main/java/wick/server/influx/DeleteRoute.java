package wick.server.influx;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.Table;
import wick.Wick;
import wick.change.Outcome;
import wick.data.Times;
import wick.data.Zone;
import wick.query.Selection;
import wick.server.auth.Bucket;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.store.NoSuchTableException;
import wick.store.Snapshot;

/// Deletes by span and predicate. Each table's is one commit, which `wick table restore` undoes.
record DeleteRoute(Wick wick, Lookup lookup) {
  record Asked(@Nullable String start, @Nullable String stop, @Nullable String predicate) {}

  List<Route> routes() {
    return List.of(new Route("POST", "/api/v2/delete", Access.TOKEN, this::delete));
  }

  private void delete(Call call) throws IOException {
    Bucket bucket = lookup.target(call);
    Asked asked = call.json(Asked.class);
    long start = time("start", asked.start());
    long stop = time("stop", asked.stop());
    if (start > stop) {
      throw new Refusal(Code.INVALID, "start is after stop");
    }
    DeletePredicate predicate = DeletePredicate.parse(requireNonNullElse(asked.predicate(), ""));
    for (Snapshot table : wick.tables(bucket.name()::equals)) {
      Selection selection = predicate.select(table, start, stop + 1);
      if (selection != null) {
        delete(wick.table(table.name()), selection);
      }
    }
  }

  private static void delete(Table table, Selection selection) {
    try {
      Outcome _ = table.delete(selection, Zone.UTC);
    } catch (NoSuchTableException _) {
      // It has been dropped meanwhile, and so has no such rows.
    }
  }

  private static long time(String member, @Nullable String text) {
    try {
      return Times.of(OffsetDateTime.parse(requireNonNullElse(text, "")).toInstant());
    } catch (DateTimeException _) {
      throw new Refusal(
          Code.INVALID, member + " must be a time in RFC 3339, such as 2024-05-14T12:00:00Z");
    }
  }
}
