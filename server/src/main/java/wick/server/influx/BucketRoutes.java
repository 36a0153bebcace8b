package wick.server.influx;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import wick.server.auth.Accounts;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.auth.Permission;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.store.TableName;

/// Buckets and their retention. Changing one takes the right to write to all, so that the token of
/// a feed cannot do away with its history.
record BucketRoutes(Accounts accounts, Lookup lookup, Runnable enforceRetention) {
  private static final String ONE = Documents.BUCKETS + "/{id}";
  private static final int USUAL_PAGE = 20;
  private static final int LARGEST_PAGE = 100;

  record RetentionRule(long everySeconds) {}

  record Asked(
      @Nullable String orgID,
      @Nullable String name,
      @Nullable String description,
      @Nullable List<@Nullable RetentionRule> retentionRules) {

    /// Null where the request does not say, and zero for ever.
    @Nullable Duration retention() {
      if (retentionRules == null) {
        return null;
      }
      if (retentionRules.size() > 1) {
        throw new Refusal(Code.UNPROCESSABLE, "a bucket has at most one retention rule");
      }
      RetentionRule rule = retentionRules.isEmpty() ? null : retentionRules.getFirst();
      return Duration.ofSeconds(rule == null ? 0 : rule.everySeconds());
    }
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", Documents.BUCKETS, Access.TOKEN, this::list),
        new Route("POST", Documents.BUCKETS, Access.TOKEN, this::create),
        new Route("GET", ONE, Access.TOKEN, this::show),
        new Route("PATCH", ONE, Access.TOKEN, this::update),
        // For clients that cannot send a PATCH, such as the JDK's plain one.
        new Route("POST", ONE, Access.TOKEN, this::update),
        new Route("DELETE", ONE, Access.TOKEN, this::delete));
  }

  private void list(Call call) {
    lookup.checkOrganisation(call);
    List<Bucket> found =
        accounts.buckets().all().stream()
            .filter(bucket -> call.caller().may(Action.READ, Permission.BUCKETS, bucket.id()))
            .filter(bucket -> Lookup.passes(call, "name", bucket.name()))
            .filter(bucket -> Lookup.passes(call, "id", bucket.id()))
            .toList();
    String name = call.parameter("name");
    boolean inOrganisation = call.parameter("org") != null || call.parameter("orgID") != null;
    if (found.isEmpty() && name != null && inOrganisation) {
      throw Lookup.noSuchBucket(name);
    }
    call.reply(200, page(call, found));
  }

  private static ObjectNode page(Call call, List<Bucket> found) {
    int limit = Lookup.number(call, "limit", 1, LARGEST_PAGE, USUAL_PAGE);
    int offset = Lookup.number(call, "offset", 0, Integer.MAX_VALUE, 0);
    String after = call.parameter("after");
    int skipped = after == null ? 0 : found.stream().map(Bucket::id).toList().indexOf(after) + 1;
    if (after != null && skipped == 0) {
      throw Lookup.noSuchBucket(after);
    }
    long first = (long) skipped + offset;
    ObjectNode page =
        Documents.list(
            Documents.BUCKETS,
            found.stream().skip(first).limit(limit).map(Documents.in(call)::of).toList());
    if (first + limit < found.size()) {
      String next = Documents.BUCKETS + "?limit=" + limit + "&offset=" + (first + limit);
      page.withObjectProperty("links").put("next", next);
    }
    return page;
  }

  private void create(Call call) throws IOException {
    call.require(Action.WRITE, Permission.BUCKETS);
    Asked asked = call.json(Asked.class);
    lookup.checkOrganisation(call, asked.orgID());
    Bucket bucket =
        accounts
            .buckets()
            .create(
                requireNonNullElse(asked.name(), ""),
                requireNonNullElse(asked.description(), ""),
                asked.retention());
    call.reply(201, saved(call, bucket));
  }

  private void show(Call call) {
    call.reply(200, Documents.in(call).of(lookup.bucket(call, call.path("id"), Action.READ)));
  }

  private void update(Call call) throws IOException {
    call.require(Action.WRITE, Permission.BUCKETS);
    Bucket old = lookup.bucket(call, call.path("id"), Action.READ);
    Asked asked = call.json(Asked.class);
    Bucket bucket =
        accounts.buckets().update(old.id(), asked.name(), asked.description(), asked.retention());
    ObjectNode saved = saved(call, bucket); // Before the rows that it counts are gone.
    if (!Objects.equals(bucket.retention(), old.retention())) {
      enforceRetention.run();
    }
    call.reply(200, saved);
  }

  private ObjectNode saved(Call call, Bucket bucket) {
    ObjectNode document = Documents.in(call).of(bucket);
    if (call.caller().mayRead(bucket.name())) {
      accounts.buckets().expiredRows(bucket).forEach(document.putObject("expiredRows")::put);
    }
    return document;
  }

  private void delete(Call call) {
    call.require(Action.WRITE, Permission.BUCKETS);
    List<TableName> _ = accounts.buckets().delete(call.path("id"));
  }
}
