package wick.server.auth;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// One right, in InfluxDB's shape.
///
/// @param id of one resource, or null for all of the type, now and later
public record Permission(Action action, String type, @Nullable String id) {
  public static final String AUTHORIZATIONS = "authorizations";
  public static final String BUCKETS = "buckets";
  public static final String ORGS = "orgs";
  public static final String TASKS = "tasks";
  public static final String USERS = "users";

  /// Most mean nothing here, but InfluxDB's clients name them when they ask for all access.
  private static final List<String> TYPES =
      List.of(
          AUTHORIZATIONS,
          BUCKETS,
          ORGS,
          TASKS,
          USERS,
          "annotations",
          "checks",
          "dashboards",
          "dbrp",
          "documents",
          "instance",
          "labels",
          "notebooks",
          "notificationEndpoints",
          "notificationRules",
          "remotes",
          "replications",
          "scrapers",
          "secrets",
          "sources",
          "telegrafs",
          "variables",
          "views");

  private static final Pattern ID = Pattern.compile("[0-9a-f]{16}");

  /// An operator's rights.
  public static final List<Permission> ALL =
      TYPES.stream()
          .flatMap(type -> Stream.of(Action.values()).map(may -> new Permission(may, type, null)))
          .toList();

  public Permission {
    if (!TYPES.contains(type)) {
      throw new UsageException(
          Text.quote(type) + " is not a type of resource",
          "use one such as " + String.join(", ", Text.nearest(type, TYPES, 3)));
    }
    if (id != null && !isId(id)) {
      throw new UsageException(Text.quote(id) + " is not an id", "give its 16 hexadecimal digits");
    }
  }

  public static boolean isId(String text) {
    return ID.matcher(text).matches();
  }

  public static Permission read(Bucket bucket) {
    return new Permission(Action.READ, BUCKETS, bucket.id());
  }

  public static Permission write(Bucket bucket) {
    return new Permission(Action.WRITE, BUCKETS, bucket.id());
  }

  /// Reads what [#toString] wrote.
  static Permission parse(String text) {
    String[] parts = text.split("[:/]", -1);
    return new Permission(Action.parse(parts[0]), parts[1], parts.length > 2 ? parts[2] : null);
  }

  boolean allows(Action asked, String askedType, @Nullable String askedId) {
    return action == asked && type.equals(askedType) && (id == null || id.equals(askedId));
  }

  @Override
  public String toString() {
    return action + ":" + type + (id == null ? "" : "/" + id);
  }
}
