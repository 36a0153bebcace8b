package wick.server.auth;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.store.AsOf;

/// Someone who has shown a good token, with the rights that it had at that moment.
public final class Caller {
  /// The id and the hash of the token that stands for the holder of the store. No secret has it.
  static final String HOLDER = "0000000000000000";

  private final Registry registry;
  private final Roster roster;
  private final String hash;
  private final Token token;

  private Caller(Registry registry, Roster roster, String hash, Token token) {
    this.registry = registry;
    this.roster = roster;
    this.hash = hash;
    this.token = token;
  }

  static @Nullable Caller of(Registry registry, String hash) {
    Roster roster = registry.roster();
    Token token = hash.equals(HOLDER) ? holdersToken(roster) : roster.tokens().get(hash);
    return token == null || !token.active() || token.hasExpired(registry.now())
        ? null
        : new Caller(registry, roster, hash, token);
  }

  static @Nullable Caller ofId(Registry registry, String id) {
    for (Map.Entry<String, Token> entry : registry.roster().tokens().entrySet()) {
      if (entry.getValue().id().equals(id)) {
        return of(registry, entry.getKey());
      }
    }
    return id.equals(HOLDER) ? of(registry, HOLDER) : null;
  }

  private static @Nullable Token holdersToken(Roster roster) {
    return roster.users().values().stream()
        .findFirst()
        .map(user ->
            new Token(HOLDER, "", user, true, null, Permission.ALL, Instant.EPOCH, Instant.EPOCH))
        .orElse(null);
  }

  /// The same caller as of now, or null if the token has ended. A long connection asks repeatedly.
  public @Nullable Caller renewed() {
    return of(registry, hash);
  }

  public Token token() {
    return token;
  }

  public Organisation organisation() {
    return requireNonNull(roster.organisation(), "a store with tokens is set up");
  }

  /// The bucket that had that id or name at that moment, whatever the caller may do to it.
  public @Nullable Bucket bucket(String idOrName) {
    for (Bucket bucket : roster.buckets().values()) {
      if (bucket.id().equals(idOrName)) {
        return bucket;
      }
    }
    return roster.buckets().get(idOrName);
  }

  public boolean isOperator() {
    return token.isOperator();
  }

  /// Goes by the bucket's name. One that does not exist is open to those who may read all.
  public boolean mayRead(String bucket) {
    return may(Action.READ, Permission.BUCKETS, idOf(bucket));
  }

  public boolean mayWrite(String bucket) {
    return may(Action.WRITE, Permission.BUCKETS, idOf(bucket));
  }

  /// Whether that is allowed on every resource of the type.
  public boolean may(Action action, String type) {
    return may(action, type, null);
  }

  public boolean may(Action action, String type, @Nullable String id) {
    return token.allows(action, type, id);
  }

  /// Refuses the earlier versions of a bucket's tables while those may be of a deleted bucket that
  /// had its name.
  public void requireMayLookBack(String bucket) {
    if (!may(Action.READ, Permission.BUCKETS) && registry.wasDeletedLately(bucket)) {
      throw new Denial(
          Denial.Kind.FORBIDDEN,
          "another bucket had the name "
              + Text.quote(bucket)
              + " lately, so this token may not use earlier versions",
          "use one that may read all buckets");
    }
  }

  /// The same, unless the latest version is asked for.
  public void requireMayRead(String bucket, AsOf version) {
    if (!version.equals(AsOf.LATEST)) {
      requireMayLookBack(bucket);
    }
  }

  private @Nullable String idOf(String name) {
    Bucket bucket = roster.buckets().get(name);
    return bucket == null ? null : bucket.id();
  }
}
