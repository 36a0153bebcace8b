package wick.server.influx;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.server.auth.Accounts;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.auth.Organisation;
import wick.server.auth.Permission;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;

/// Finds the organisation and the bucket that a request names. A refusal repeats only what the
/// request said, so that an id never gives away a name.
final class Lookup {
  private final Accounts accounts;

  Lookup(Accounts accounts) {
    this.accounts = accounts;
  }

  /// Refuses the parameters `org` and `orgID` unless they mean the store's organisation. There is
  /// only one, so they may be left out.
  void checkOrganisation(Call call) {
    checkOrganisation(call, call.parameter("org"));
    checkOrganisation(call, call.parameter("orgID"));
  }

  void checkOrganisation(Call call, @Nullable String nameOrId) {
    Organisation ours = call.caller().organisation();
    if (nameOrId != null && !nameOrId.equals(ours.name()) && !nameOrId.equals(ours.id())) {
      throw new Refusal(Code.NOT_FOUND, "organization name " + Text.quote(nameOrId) + " not found");
    }
  }

  @Nullable Bucket find(Call call, String nameOrId) {
    Bucket known = call.caller().bucket(nameOrId);
    return known != null ? known : accounts.buckets().named(nameOrId);
  }

  /// The bucket of that name or id, if the caller may do that to it.
  Bucket bucket(Call call, String nameOrId, Action action) {
    Bucket bucket = find(call, nameOrId);
    if (bucket == null) {
      throw noSuchBucket(nameOrId);
    }
    if (!call.caller().may(action, Permission.BUCKETS, bucket.id())) {
      throw new Refusal(
          Code.FORBIDDEN,
          "insufficient permissions for " + action + " on bucket " + Text.quote(nameOrId));
    }
    return bucket;
  }

  /// The bucket that a write or a delete names in its parameters.
  Bucket target(Call call) {
    checkOrganisation(call);
    String id = call.parameter("bucketID");
    return bucket(call, id != null ? id : call.requiredParameter("bucket"), Action.WRITE);
  }

  static Refusal noSuchBucket(String nameOrId) {
    return new Refusal(Code.NOT_FOUND, "bucket " + Text.quote(nameOrId) + " not found");
  }

  static int number(Call call, String parameter, int least, int most, int usual) {
    String text = requireNonNullElse(call.parameter(parameter), String.valueOf(usual));
    long number = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
    if (number < least || number > most) {
      throw new Refusal(Code.INVALID, parameter + " must be between " + least + " and " + most);
    }
    return (int) number;
  }

  /// Whether a list's filter is absent or has that value.
  static boolean passes(Call call, String filter, String value) {
    String wanted = call.parameter(filter);
    return wanted == null || wanted.equals(value);
  }
}
