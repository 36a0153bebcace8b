package wick.server.auth;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.data.UsageException;
import wick.data.WickException;

/// The organisation, users, buckets and tokens of a store.
public final class Accounts implements AutoCloseable {
  private final Registry registry;
  private final Buckets buckets;
  private final Tokens tokens;

  /// Makes the store if it is not there.
  public Accounts(Wick wick) {
    this.registry = new Registry(wick.store());
    this.buckets = new Buckets(registry, wick);
    this.tokens = new Tokens(registry);
  }

  /// Null for a token that is unknown, inactive or expired. Quick enough for each request.
  public @Nullable Caller authenticate(String secret) {
    return Caller.of(registry, Secrets.hashOfToken(secret));
  }

  /// Who acts with the token of that id, for work that outlasts its request. Null once it has
  /// ended.
  public @Nullable Caller callerOf(String tokenId) {
    return Caller.ofId(registry, tokenId);
  }

  /// Whoever holds the store's files, and so may do everything, in the first user's name.
  public Caller holder() {
    Caller holder = callerOf(Caller.HOLDER);
    if (holder == null) {
      throw notSetUp();
    }
    return holder;
  }

  public boolean isSetUp() {
    return registry.roster().organisation() != null;
  }

  /// Makes the organisation, its first user and bucket, and an operator's token. Works once.
  public Setup.Done setUp(Setup setup) {
    refuseIfSetUp();
    String secret = setup.token() == null ? Secrets.newToken() : checked(setup.token());
    String password = setup.password() == null ? null : Secrets.hashOfPassword(setup.password());
    return registry.change(() -> {
      refuseIfSetUp();
      String name = Labels.name(setup.organisation(), "an organisation");
      Organisation made = new Organisation(Secrets.newId(), name, registry.now());
      registry.run(
          "INSERT INTO organisation VALUES (?, ?, ?)",
          made.id(),
          name,
          made.created().toEpochMilli());
      User user = tokens.insertUser(setup.user(), password);
      Grant grant = new Grant(user.name() + "'s Token", user.name(), Permission.ALL, null);
      return new Setup.Done(
          made,
          user,
          buckets.ensure(setup.bucket(), setup.retention()),
          tokens.insert(grant, user, secret));
    });
  }

  /// There is one whenever a caller has been authenticated.
  public Organisation organisation() {
    Organisation organisation = registry.roster().organisation();
    if (organisation == null) {
      throw notSetUp();
    }
    return organisation;
  }

  /// Every user, the oldest first.
  public List<User> users() {
    return List.copyOf(registry.roster().users().values());
  }

  public Buckets buckets() {
    return buckets;
  }

  public Tokens tokens() {
    return tokens;
  }

  /// Throws what a second set-up would.
  public void refuseIfSetUp() {
    if (isSetUp()) {
      throw new Denial(
          Denial.Kind.CONFLICT,
          "onboarding has already been completed",
          "make more buckets and tokens with wick bucket and wick token");
    }
  }

  static WickException notSetUp() {
    return new WickException("the store is not set up", "run wick setup first");
  }

  /// A header must be able to carry it.
  private static String checked(String token) {
    if (!token.matches("[!-~]{1,1000}")) {
      throw new UsageException(
          "that cannot be a token",
          "use up to 1,000 ASCII letters, digits and signs, with no space");
    }
    return token;
  }

  @Override
  public void close() {
    registry.close();
  }
}
