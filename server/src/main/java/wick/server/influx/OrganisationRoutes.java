package wick.server.influx;

import java.util.List;
import java.util.stream.Stream;
import wick.data.Text;
import wick.server.auth.Accounts;
import wick.server.auth.Action;
import wick.server.auth.Caller;
import wick.server.auth.Permission;
import wick.server.auth.Token;
import wick.server.auth.User;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;

/// The store's one organisation and its users. Clients need their ids, so every token may read the
/// organisation and its own owner.
record OrganisationRoutes(Accounts accounts, Lookup lookup) {
  List<Route> routes() {
    return List.of(
        new Route("GET", Documents.ORGS, Access.TOKEN, this::list),
        new Route("POST", Documents.ORGS, Access.TOKEN, OrganisationRoutes::refuseAnother),
        new Route("GET", Documents.ORGS + "/{id}", Access.TOKEN, this::show),
        new Route("GET", "/api/v2/me", Access.TOKEN, OrganisationRoutes::showOwner),
        new Route("GET", Documents.USERS, Access.TOKEN, this::listUsers),
        new Route("GET", Documents.USERS + "/{id}", Access.TOKEN, this::showUser));
  }

  private void list(Call call) {
    lookup.checkOrganisation(call);
    call.reply(200, Documents.list(Documents.ORGS, List.of(Documents.in(call).ofOrganisation())));
  }

  private void show(Call call) {
    lookup.checkOrganisation(call, call.path("id"));
    call.reply(200, Documents.in(call).ofOrganisation());
  }

  private static void refuseAnother(Call call) {
    call.require(Action.WRITE, Permission.ORGS);
    throw new Refusal(
        Code.CONFLICT,
        "a store has one organization, and "
            + Text.quote(call.caller().organisation().name())
            + " already exists; use buckets to keep data apart, or serve another store");
  }

  private static void showOwner(Call call) {
    Token token = call.caller().token();
    call.reply(200, Documents.in(call).of(token.owner()).put("authorizationID", token.id()));
  }

  private void listUsers(Call call) {
    Stream<User> users =
        readableUsers(call)
            .filter(user -> Lookup.passes(call, "name", user.name()))
            .filter(user -> Lookup.passes(call, "id", user.id()));
    call.reply(200, Documents.list(Documents.USERS, users.map(Documents.in(call)::of).toList()));
  }

  private void showUser(Call call) {
    User user =
        readableUsers(call)
            .filter(other -> other.id().equals(call.path("id")))
            .findAny()
            .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "user not found"));
    call.reply(200, Documents.in(call).of(user));
  }

  private Stream<User> readableUsers(Call call) {
    Caller caller = call.caller();
    return accounts.users().stream()
        .filter(user ->
            user.equals(caller.token().owner())
                || caller.may(Action.READ, Permission.USERS, user.id()));
  }
}
