package wick.server.gateway;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.flux.store.BucketAccess;
import wick.server.auth.Accounts;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.auth.Buckets;
import wick.server.auth.Caller;
import wick.server.auth.Denial;
import wick.server.auth.Organisation;
import wick.server.auth.Permission;

/// The buckets that a script may use. One that it may not is refused as if it were not there.
///
/// @param accounts is asked only once a script uses the store
/// @param caller null for the store's owner, on its own machine
public record VisibleBuckets(Supplier<Accounts> accounts, @Nullable Caller caller)
    implements BucketAccess {
  @Override
  public List<Listed> readable() {
    String organisation = accounts.get().isSetUp() ? accounts.get().organisation().id() : "";
    return accounts.get().buckets().all().stream()
        .filter(bucket -> may(Action.READ, bucket))
        .sorted(Comparator.comparing(Bucket::name))
        .map(bucket -> new Listed(bucket.name(), bucket.id(), organisation, bucket.retention()))
        .toList();
  }

  @Override
  public String forReading(Wanted wanted) {
    Bucket bucket = find(wanted);
    if (bucket == null || !may(Action.READ, bucket)) {
      throw notFound(wanted, "read");
    }
    return bucket.name();
  }

  @Override
  public String forWriting(Wanted wanted) {
    Bucket bucket = find(wanted);
    if (bucket != null && may(Action.WRITE, bucket)) {
      return bucket.name();
    } else if (bucket == null || !may(Action.READ, bucket)) {
      throw notFound(wanted, "write to");
    }
    throw new Denial(
        Denial.Kind.FORBIDDEN,
        "this token may not write to the bucket " + Text.quote(wanted.text()),
        "use one that may");
  }

  /// A store that is not set up has none, and takes any.
  @Override
  public void checkOrganisation(String nameOrId) {
    Organisation ours = accounts.get().isSetUp() ? accounts.get().organisation() : null;
    if (ours != null && !nameOrId.equals(ours.name()) && !nameOrId.equals(ours.id())) {
      throw new Denial(
          Denial.Kind.NOT_FOUND,
          "organization name " + Text.quote(nameOrId) + " not found",
          "leave out org, since a store has just one");
    }
  }

  private @Nullable Bucket find(Wanted wanted) {
    Buckets buckets = accounts.get().buckets();
    return wanted.isId() ? buckets.withId(wanted.text()) : buckets.named(wanted.text());
  }

  private boolean may(Action action, Bucket bucket) {
    return caller == null || caller.may(action, Permission.BUCKETS, bucket.id());
  }

  private Denial notFound(Wanted wanted, String verb) {
    return new Denial(
        Denial.Kind.NOT_FOUND,
        "could not find bucket " + Text.quote(wanted.text()),
        caller == null
            ? "see wick bucket list, or make it with wick bucket create"
            : "check its name, and that this token may " + verb + " it");
  }
}
