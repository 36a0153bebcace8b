package wick.server.auth;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What is known of a token, which is all but its secret.
///
/// @param expires null for never
public record Token(
    String id,
    String description,
    User owner,
    boolean active,
    @Nullable Instant expires,
    List<Permission> permissions,
    Instant created,
    Instant updated) {

  public boolean isOperator() {
    return covers(Permission.ALL);
  }

  public boolean hasExpired(Instant now) {
    return expires != null && !now.isBefore(expires);
  }

  boolean covers(List<Permission> others) {
    return others.stream().allMatch(other -> allows(other.action(), other.type(), other.id()));
  }

  boolean allows(Action action, String type, @Nullable String resource) {
    for (Permission permission : permissions) {
      if (permission.allows(action, type, resource)) {
        return true;
      }
    }
    return false;
  }
}
