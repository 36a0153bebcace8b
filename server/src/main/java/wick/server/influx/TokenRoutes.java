package wick.server.influx;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.server.auth.Accounts;
import wick.server.auth.Action;
import wick.server.auth.Grant;
import wick.server.auth.Issued;
import wick.server.auth.Permission;
import wick.server.auth.Token;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;

/// Tokens, which InfluxDB calls authorizations.
record TokenRoutes(Accounts accounts, Lookup lookup) {
  private static final String ONE = Documents.TOKENS + "/{id}";

  record Resource(
      @Nullable String type, @Nullable String id, @Nullable String name, @Nullable String orgID) {}

  record Right(@Nullable String action, @Nullable Resource resource) {}

  /// `user` and `expiresAt` are Wick's own.
  record Asked(
      @Nullable String orgID,
      @Nullable String userID,
      @Nullable String user,
      @Nullable Instant expiresAt,
      @Nullable String description,
      @Nullable String status,
      @Nullable List<@Nullable Right> permissions) {

    @Nullable Boolean active() {
      return switch (status) {
        case null -> null;
        case "active" -> true;
        case "inactive" -> false;
        default -> throw new Refusal(Code.INVALID, "the status must be active or inactive");
      };
    }
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", Documents.TOKENS, Access.TOKEN, this::list),
        new Route("POST", Documents.TOKENS, Access.TOKEN, this::create),
        new Route("GET", ONE, Access.TOKEN, this::show),
        new Route("PATCH", ONE, Access.TOKEN, this::update),
        new Route("DELETE", ONE, Access.TOKEN, this::delete));
  }

  private void list(Call call) {
    lookup.checkOrganisation(call);
    Stream<Token> tokens =
        accounts.tokens().all().stream()
            .filter(token -> call.caller().may(Action.READ, Permission.AUTHORIZATIONS, token.id()))
            .filter(token -> Lookup.passes(call, "userID", token.owner().id()))
            .filter(token -> Lookup.passes(call, "user", token.owner().name()));
    call.reply(200, Documents.list(Documents.TOKENS, tokens.map(Documents.in(call)::of).toList()));
  }

  private void show(Call call) {
    if (!call.caller().may(Action.READ, Permission.AUTHORIZATIONS, call.path("id"))) {
      throw new Refusal(Code.FORBIDDEN, "this token may not read that authorization");
    }
    Token token = accounts.tokens().withId(call.path("id"));
    if (token == null) {
      throw new Refusal(Code.NOT_FOUND, "authorization not found");
    }
    call.reply(200, Documents.in(call).of(token));
  }

  private void create(Call call) throws IOException {
    call.require(Action.WRITE, Permission.AUTHORIZATIONS);
    Asked asked = call.json(Asked.class);
    lookup.checkOrganisation(call, asked.orgID());
    boolean inactive = Boolean.FALSE.equals(asked.active());
    List<Permission> permissions = new ArrayList<>();
    if (asked.permissions() != null) {
      asked.permissions().forEach(right -> permissions.add(permission(call, right)));
    }
    Grant grant =
        new Grant(
            requireNonNullElse(asked.description(), ""),
            asked.userID() == null ? asked.user() : nameOf(asked.userID()),
            permissions,
            asked.expiresAt());
    Issued issued = accounts.tokens().create(grant, call.caller());
    if (inactive) {
      Token paused = accounts.tokens().update(issued.token().id(), false, null, call.caller());
      issued = new Issued(paused, issued.secret());
    }
    call.reply(201, Documents.in(call).of(issued));
  }

  private void update(Call call) throws IOException {
    Asked asked = call.json(Asked.class);
    Token token =
        accounts
            .tokens()
            .update(call.path("id"), asked.active(), asked.description(), call.caller());
    call.reply(200, Documents.in(call).of(token));
  }

  private void delete(Call call) {
    accounts.tokens().delete(call.path("id"), call.caller());
  }

  private Permission permission(Call call, @Nullable Right right) {
    if (right == null || right.action() == null || right.resource() == null) {
      throw new Refusal(Code.INVALID, "each permission needs an action and a resource");
    }
    Action action = Action.parse(right.action());
    Resource resource = right.resource();
    lookup.checkOrganisation(call, resource.orgID());
    String type = requireNonNullElse(resource.type(), "");
    // To ignore a bucket's name would be to grant every bucket.
    String one = resource.id() != null ? resource.id() : resource.name();
    return type.equals(Permission.BUCKETS) && one != null
        ? new Permission(action, type, lookup.bucket(call, one, action).id())
        : new Permission(action, type, resource.id());
  }

  private String nameOf(String userId) {
    return accounts.users().stream()
        .filter(user -> user.id().equals(userId))
        .findAny()
        .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "user not found"))
        .name();
  }
}
