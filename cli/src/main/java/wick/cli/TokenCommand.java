package wick.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;
import wick.query.TimeBounds;
import wick.server.auth.Action;
import wick.server.auth.Grant;
import wick.server.auth.Permission;
import wick.server.auth.Token;

/// `wick token`, whose second word says what to do.
enum TokenCommand implements Subcommand {
  CREATE(
      "[--read BUCKET] [--write BUCKET] [--tasks] [--operator]",
      "Make a token, and print it",
      "--write marketdata --expires 90d"),
  LIST("", "List the tokens", ""),
  REVOKE("ID-OR-TOKEN", "End a token, on a running server too", "0a1b2c3d4e5f6a7b");

  private final Usage usage;

  TokenCommand(String synopsis, String summary, String example) {
    this.usage = new Usage("token", synopsis, summary, example);
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public List<Flag.Group> flags() {
    return this == CREATE
        ? List.of(Flag.Group.STORE, Flag.Group.REMOTE, Flag.Group.GRANT)
        : List.of(Flag.Group.STORE, Flag.Group.REMOTE);
  }

  @Override
  public List<Flag> moreFlags() {
    return switch (this) {
      case CREATE -> List.of(Flag.USER, Flag.DESCRIPTION);
      case LIST -> List.of(Flag.FORMAT);
      case REVOKE -> List.of();
    };
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    int count = this == REVOKE ? 1 : 0;
    List<String> operands = arguments.operands(count, count);
    Clock clock = Clock.systemUTC();
    try (AccountHome home = AccountHome.open(arguments, terminal, StoreFlags::openExisting)) {
      switch (this) {
        case CREATE -> terminal.print(home.issue(grant(arguments, home, clock)) + "\n");
        case LIST -> Destination.show(list(home, clock.instant()).rows(), arguments, terminal);
        case REVOKE ->
            terminal.print("Revoked the token " + home.revoke(operands.getFirst()) + ".\n");
      }
    }
  }

  private static Grant grant(Arguments arguments, AccountHome home, Clock clock) {
    arguments.refuseTogether(Flag.OPERATOR, Flag.READ);
    arguments.refuseTogether(Flag.OPERATOR, Flag.WRITE);
    List<Permission> permissions =
        new ArrayList<>(arguments.has(Flag.OPERATOR) ? Permission.ALL : List.of());
    for (Action action : Action.values()) {
      if (arguments.has(Flag.TASKS)) {
        permissions.add(new Permission(action, Permission.TASKS, null));
      }
      for (String name : arguments.all(action == Action.READ ? Flag.READ : Flag.WRITE)) {
        String id = name.equals("*") ? null : home.bucket(name).id();
        permissions.add(new Permission(action, Permission.BUCKETS, id));
      }
    }
    if (permissions.isEmpty()) {
      throw arguments.misuse("a token needs --read, --write, --tasks or --operator");
    }
    return new Grant(
        requireNonNullElse(arguments.text(Flag.DESCRIPTION), ""),
        arguments.text(Flag.USER),
        permissions,
        arguments.value(Flag.EXPIRES, text -> expiry(text, clock)));
  }

  private static Instant expiry(String text, Clock clock) {
    String when = text.matches("\\d+\\p{Alpha}+") ? "+" + text : text;
    try {
      return Times.toInstant(new TimeBounds(Zone.UTC, clock).start(when));
    } catch (WickException e) {
      throw new UsageException(
          e.problem(),
          "write it as 90d, 6mo or 2030-01-31, or leave it out for a token that never expires");
    }
  }

  private static Listing list(AccountHome home, Instant now) {
    Map<String, String> buckets = new HashMap<>();
    home.buckets().forEach(bucket -> buckets.put(bucket.id(), bucket.name()));
    Listing listing =
        new Listing(
            new Field("id", Type.TEXT),
            new Field("user", Type.TEXT),
            new Field("rights", Type.TEXT),
            new Field("status", Type.TEXT),
            new Field("created", Type.TIME),
            new Field("expires", Type.TIME),
            new Field("description", Type.TEXT));
    for (Token token : home.tokens()) {
      listing.add(
          token.id(),
          token.owner().name(),
          token.isOperator()
              ? "operator"
              : token.permissions().stream().map(may -> text(may, buckets)).collect(joining("; ")),
          token.hasExpired(now) ? "expired" : token.active() ? "active" : "inactive",
          Times.of(token.created()),
          token.expires() == null ? null : Times.of(token.expires()),
          token.description());
    }
    return listing;
  }

  private static String text(Permission permission, Map<String, String> buckets) {
    if (!permission.type().equals(Permission.BUCKETS)) {
      return permission.toString();
    }
    String id = permission.id();
    return permission.action() + " " + (id == null ? "*" : buckets.getOrDefault(id, "(deleted)"));
  }
}
