package wick.server.auth;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// The tokens of a store.
///
/// Each change names who asks for it: a [Caller], or null for whoever holds the store's files. A
/// caller needs to be allowed to write authorizations, and can neither make nor change a token that
/// has a right which its own lacks.
public final class Tokens {
  private static final int MOST_PERMISSIONS = 1_000;

  private final Registry registry;

  Tokens(Registry registry) {
    this.registry = registry;
  }

  /// Every token, the oldest first.
  public List<Token> all() {
    return List.copyOf(registry.roster().tokens().values());
  }

  public @Nullable Token withId(String id) {
    return all().stream().filter(token -> token.id().equals(id)).findAny().orElse(null);
  }

  /// A token made by one that expires lasts no longer than its maker.
  public Issued create(Grant grant, @Nullable Caller by) {
    if (grant.permissions().isEmpty() || grant.permissions().size() > MOST_PERMISSIONS) {
      throw new UsageException(
          Text.format("a token needs from 1 to %,d permissions", MOST_PERMISSIONS),
          "say what it may read or write");
    }
    refuseIfBeyond(by, null, grant.permissions());
    Instant expires = expiry(grant.expires(), by == null ? null : by.token().expires());
    return registry.change(() ->
        insert(
            new Grant(grant.description(), grant.user(), grant.permissions(), expires),
            owner(grant.user(), by),
            Secrets.newToken()));
  }

  /// Changes what is not null.
  public Token update(
      String id, @Nullable Boolean active, @Nullable String description, @Nullable Caller by) {
    return registry.change(() -> {
      Token old = changeable(id, by);
      Token token =
          new Token(
              id,
              description == null ? old.description() : Labels.description(description),
              old.owner(),
              active == null ? old.active() : active,
              old.expires(),
              old.permissions(),
              old.created(),
              registry.now());
      registry.run(
          "UPDATE tokens SET description = ?, active = ?, updated = ? WHERE id = ?",
          token.description(),
          token.active(),
          token.updated().toEpochMilli(),
          id);
      return token;
    });
  }

  /// Ends a token for good.
  public void delete(String id, @Nullable Caller by) {
    Token _ =
        registry.change(() -> {
          Token token = changeable(id, by);
          registry.run("DELETE FROM tokens WHERE id = ?", id);
          return token;
        });
  }

  /// Part of a change.
  Issued insert(Grant grant, User owner, String secret) {
    Instant now = registry.now();
    Token token =
        new Token(
            Secrets.newId(),
            Labels.description(grant.description()),
            owner,
            true,
            grant.expires(),
            grant.permissions().stream().distinct().toList(),
            now,
            now);
    registry.run(
        "INSERT INTO tokens VALUES (?1, ?2, ?3, ?4, 1, ?5, ?6, ?7, ?7)",
        token.id(),
        Secrets.hashOfToken(secret),
        token.description(),
        owner.id(),
        token.expires() == null ? null : token.expires().toEpochMilli(),
        token.permissions().stream().map(Permission::toString).collect(joining("\n")),
        now.toEpochMilli());
    return new Issued(token, secret);
  }

  /// Part of a change.
  User insertUser(String name, @Nullable String passwordHash) {
    User user = new User(Secrets.newId(), Labels.name(name, "a user"));
    registry.run("INSERT INTO users VALUES (?, ?, ?)", user.id(), name, passwordHash);
    return user;
  }

  private User owner(@Nullable String name, @Nullable Caller by) {
    if (by != null && (name == null || name.equals(by.token().owner().name()))) {
      return by.token().owner();
    }
    if (by != null && !by.may(Action.WRITE, Permission.USERS)) {
      throw forbidden("this token cannot make one for another user");
    }
    Collection<User> users = registry.roster().users().values();
    if (users.isEmpty()) {
      throw Accounts.notSetUp();
    }
    return name == null
        ? users.iterator().next()
        : users.stream()
            .filter(user -> user.name().equals(name))
            .findAny()
            .orElseGet(() -> insertUser(name, null));
  }

  private @Nullable Instant expiry(@Nullable Instant asked, @Nullable Instant latest) {
    if (asked == null) {
      return latest;
    }
    if (!asked.isAfter(registry.now())) {
      throw new UsageException("the token would already have expired", "give a later time");
    }
    if (latest != null && asked.isAfter(latest)) {
      throw forbidden("a token cannot make one that outlives it");
    }
    return Instant.ofEpochMilli(asked.toEpochMilli());
  }

  private Token changeable(String id, @Nullable Caller by) {
    refuseIfBeyond(by, id, List.of()); // Before the search, so as not to tell which ids exist.
    Token token = withId(id);
    if (token == null) {
      throw notFound();
    }
    refuseIfBeyond(by, id, token.permissions());
    return token;
  }

  private static void refuseIfBeyond(
      @Nullable Caller by, @Nullable String id, List<Permission> permissions) {
    if (by != null && !by.may(Action.WRITE, Permission.AUTHORIZATIONS, id)) {
      throw forbidden("this token may not write authorizations");
    }
    if (by != null && !by.token().covers(permissions)) {
      throw forbidden("a token cannot make or change one with rights that it lacks itself");
    }
  }

  public static Denial notFound() {
    return new Denial(
        Denial.Kind.NOT_FOUND, "authorization not found", "list the tokens for their ids");
  }

  private static Denial forbidden(String problem) {
    return new Denial(Denial.Kind.FORBIDDEN, problem, "use an operator's token");
  }
}
