package wick.flux.store;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.eval.FluxRun;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxType;

/// `from` and `buckets`, and the way in to the other functions of this package.
public final class StoreLibrary {
  /// The parameters that name a bucket.
  static final String BUCKET = "bucket?, bucketID?, org?, orgID?, host?, token?";

  private static final TableHead BUCKETS =
      TableHead.EMPTY
          .with("name", FluxType.STRING)
          .with("id", FluxType.STRING)
          .with("organizationID", FluxType.STRING)
          .with("retentionPolicy", FluxType.STRING)
          .with("retentionPeriod", FluxType.INT);

  private StoreLibrary() {}

  public static void register(Builtins builtins) {
    builtins.define("from", BUCKET, StoreLibrary::from);
    builtins.define("buckets", "org?, orgID?, host?, token?", StoreLibrary::buckets);
    Sinks.register(builtins);
    Schemas.register(builtins);
  }

  private static TableStream from(Args args) {
    return new StoredStream(reading(args), args.run().pushesDown());
  }

  /// All of the bucket that the arguments name.
  static Reading reading(Args args) {
    String bucket = access(args).forReading(bucket(args));
    FluxRun run = args.run();
    return new Reading(
        run.service(RunStore.class), run.allowance(), bucket, null, KeyTest.ANY, List.of());
  }

  /// Refuses arguments that name another server or organisation.
  static BucketAccess access(Args args) {
    for (String remote : List.of("host", "token")) {
      if (!args.string(remote, "").isEmpty()) {
        throw args.wrong(
            remote, "is for another server, which no script can reach", "leave it out");
      }
    }
    BucketAccess access = args.run().service(RunStore.class).access();
    Stream.of("org", "orgID")
        .map(name -> args.string(name, ""))
        .filter(given -> !given.isEmpty())
        .forEach(access::checkOrganisation);
    return access;
  }

  static BucketAccess.Wanted bucket(Args args) {
    boolean isId = args.has("bucketID");
    if (isId == args.has("bucket")) {
      throw args.wrong(
          "bucket", isId ? "is given beside bucketID" : "is missing", "give bucket or bucketID");
    }
    return new BucketAccess.Wanted(args.string(isId ? "bucketID" : "bucket"), isId);
  }

  private static TableStream buckets(Args args) {
    List<BucketAccess.Listed> buckets = access(args).readable();
    if (buckets.isEmpty()) {
      return () -> TableCursor.of(List.of());
    }
    TableHead head =
        BUCKETS.withKey("organizationID", FluxType.STRING, buckets.getFirst().organisationId());
    List<Map<String, Object>> rows = new ArrayList<>();
    for (BucketAccess.Listed bucket : buckets) {
      long retention = requireNonNullElse(bucket.retention(), Duration.ZERO).toNanos();
      rows.add(Map.of("name", bucket.name(), "id", bucket.id(), "retentionPeriod", retention));
    }
    return () -> TableCursor.of(List.of(FluxTable.ofRows(head, rows)));
  }
}
