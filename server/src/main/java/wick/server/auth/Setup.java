package wick.server.auth;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// What a store starts with.
///
/// @param password null for a user who only has tokens
/// @param retention the bucket's; null or zero for ever
/// @param token the operator's secret, or null for a random one
public record Setup(
    String user,
    @Nullable String password,
    String organisation,
    String bucket,
    @Nullable Duration retention,
    @Nullable String token) {

  /// What was made.
  public record Done(Organisation organisation, User user, Bucket bucket, Issued operator) {}

  @Override
  public String toString() {
    return user + " of " + organisation;
  }
}
