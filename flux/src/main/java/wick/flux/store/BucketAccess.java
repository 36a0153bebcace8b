package wick.flux.store;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The buckets that a run may use. A refusal must not tell of a bucket that it may not.
public interface BucketAccess {
  /// A bucket, whose `retention` is null for ever.
  record Listed(String name, String id, String organisationId, @Nullable Duration retention) {}

  /// How a script names a bucket.
  record Wanted(String text, boolean isId) {}

  List<Listed> readable();

  /// The bucket's name, or a failure if there is none that may be read.
  String forReading(Wanted bucket);

  /// The same for writing.
  String forWriting(Wanted bucket);

  /// Refuses any organisation but the store's.
  void checkOrganisation(String nameOrId);
}
