package wick.server.auth;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.Result;
import wick.Wick;
import wick.bars.Fill;
import wick.bars.Statistic;
import wick.data.Batch;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;
import wick.query.BarRequest;
import wick.query.Query;
import wick.query.Selection;
import wick.sort.Order;
import wick.store.AsOf;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.TableName;

/// The buckets of a store. `default` is always one, and so is any name that a table was made under.
///
/// Nothing here asks who is calling: see [Caller].
public final class Buckets {
  private static final Duration LEAST_RETENTION = Duration.ofHours(1);
  private static final Duration MOST_RETENTION = Duration.ofDays(200 * 365);

  private final Registry registry;
  private final Wick wick;

  Buckets(Registry registry, Wick wick) {
    this.registry = registry;
    this.wick = wick;
  }

  /// Every bucket, the oldest first.
  public List<Bucket> all() {
    if (!unlisted().isEmpty()) {
      List<Bucket> _ =
          registry.change(() -> unlisted().stream().map(name -> insert(name, "", null)).toList());
    }
    return List.copyOf(registry.roster().buckets().values());
  }

  public @Nullable Bucket named(String name) {
    Bucket bucket = registry.roster().buckets().get(name);
    return bucket != null
        ? bucket
        : all().stream().filter(other -> other.name().equals(name)).findAny().orElse(null);
  }

  public @Nullable Bucket withId(String id) {
    return registry.roster().buckets().values().stream()
        .filter(bucket -> bucket.id().equals(id))
        .findAny()
        .orElse(null);
  }

  /// Null for ever. Quick enough to ask at each write.
  public @Nullable Duration retentionOf(String name) {
    Bucket bucket = registry.roster().buckets().get(name);
    return bucket == null ? null : bucket.retention();
  }

  /// Makes a bucket, whose `retention` is null or zero for ever.
  public Bucket create(String name, String description, @Nullable Duration retention) {
    return registry.change(() -> {
      refuseIfTaken(name);
      return insert(name, Labels.description(description), checked(retention));
    });
  }

  /// Changes what is not null. A `retention` of zero is for ever.
  public Bucket update(
      String id,
      @Nullable String name,
      @Nullable String description,
      @Nullable Duration retention) {
    return registry.change(() -> {
      Bucket old = existing(id);
      if (name != null && !name.equals(old.name())) {
        refuseToRename(old);
        refuseIfTaken(name);
      }
      return save(
          new Bucket(
              id,
              name == null ? old.name() : name,
              description == null ? old.description() : Labels.description(description),
              retention == null ? old.retention() : checked(retention),
              old.created(),
              registry.now()));
    });
  }

  /// Drops the bucket's tables, which can be restored as after any drop, and returns their names.
  public List<TableName> delete(String id) {
    Bucket bucket = existing(id);
    if (bucket.name().equals(TableName.DEFAULT_BUCKET)) {
      throw new UsageException("the bucket default cannot be deleted", "drop its tables instead");
    }
    List<TableName> tables = tablesOf(bucket);
    tables.forEach(table -> wick.table(table).drop());
    return registry.change(() -> {
      registry.run("DELETE FROM buckets WHERE id = ?", id);
      registry.run(
          "REPLACE INTO deleted_buckets VALUES (?, ?)",
          bucket.name(),
          registry.now().toEpochMilli());
      return tables;
    });
  }

  public List<TableName> tablesOf(Bucket bucket) {
    return wick.tableNames().stream()
        .filter(table -> table.bucket().equals(bucket.name()))
        .toList();
  }

  /// How many rows the bucket's retention has run out for, in each table that has such rows.
  public Map<String, Long> expiredRows(Bucket bucket) {
    Map<String, Long> expired = new TreeMap<>();
    if (bucket.retention() != null) {
      long oldest = Times.of(registry.now().minus(bucket.retention()));
      for (Snapshot table : wick.tables(bucket.name()::equals)) {
        if (table.form().time() != null
            && table.files().stream().anyMatch(file -> file.first() < oldest)) {
          expired.put(table.name().toString(), rowsBefore(table.name(), oldest));
        }
      }
    }
    return expired;
  }

  private long rowsBefore(TableName table, long time) {
    Selection old = Selection.ALL.with(List.of(), new Span(Long.MIN_VALUE, time));
    BarRequest count =
        BarRequest.of(null, Fill.NONE, List.of(Statistic.of("count", Statistic.Function.COUNT)));
    Query query =
        new Query(old, Zone.UTC, List.of(), count, false, List.of(), Order.SYM, Query.NO_LIMIT);
    long rows = 0;
    try (Result counts = wick.table(table).query(query, AsOf.LATEST)) {
      for (Batch batch : counts) {
        rows += Arrays.stream(batch.longs("count"), 0, batch.rows()).sum();
      }
    }
    return rows;
  }

  /// The first bucket of a set-up, which may be there already. Part of a change.
  Bucket ensure(String name, @Nullable Duration retention) {
    Bucket old = registry.roster().buckets().get(Labels.name(name, "a bucket"));
    Duration kept = checked(retention);
    if (old == null) {
      return insert(name, "", kept);
    }
    return kept == null
        ? old
        : save(new Bucket(old.id(), name, old.description(), kept, old.created(), registry.now()));
  }

  /// The buckets that have no id yet.
  private List<String> unlisted() {
    Set<String> listed = registry.roster().buckets().keySet();
    return Stream.concat(Stream.of(TableName.DEFAULT_BUCKET), registry.bucketsInUse().stream())
        .filter(name -> !listed.contains(name))
        .distinct()
        .toList();
  }

  private Bucket existing(String id) {
    Bucket bucket = withId(id);
    if (bucket == null) {
      throw new Denial(Denial.Kind.NOT_FOUND, "bucket not found", "list the buckets for their ids");
    }
    return bucket;
  }

  private void refuseIfTaken(String name) {
    if (registry.roster().buckets().containsKey(Labels.name(name, "a bucket"))
        || unlisted().contains(name)) {
      throw new Denial(
          Denial.Kind.CONFLICT,
          "bucket with name " + Text.printable(name) + " already exists",
          "use that bucket, or another name");
    }
  }

  private void refuseToRename(Bucket bucket) {
    if (bucket.name().equals(TableName.DEFAULT_BUCKET)) {
      throw new UsageException("the bucket default cannot be renamed", "make another bucket");
    }
    if (!tablesOf(bucket).isEmpty()) {
      throw new Denial(
          Denial.Kind.CONFLICT,
          "the bucket " + Text.quote(bucket.name()) + " has tables, so it cannot be renamed",
          "make another bucket, and load the tables into it");
    }
  }

  private Bucket insert(String name, String description, @Nullable Duration retention) {
    Instant now = registry.now();
    return save(new Bucket(Secrets.newId(), name, description, retention, now, now));
  }

  private Bucket save(Bucket bucket) {
    registry.run(
        "INSERT INTO buckets VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE"
            + " SET name = ?2, description = ?3, retention_seconds = ?4, updated = ?6",
        bucket.id(),
        bucket.name(),
        bucket.description(),
        bucket.retention() == null ? 0 : bucket.retention().toSeconds(),
        bucket.created().toEpochMilli(),
        bucket.updated().toEpochMilli());
    return bucket;
  }

  private static @Nullable Duration checked(@Nullable Duration retention) {
    if (retention == null || retention.isZero()) {
      return null;
    }
    if (retention.compareTo(LEAST_RETENTION) < 0 || retention.compareTo(MOST_RETENTION) > 0) {
      throw new WickException(
          "a retention period must be from one hour to 200 years",
          "give such a period, or 0 to keep rows for ever");
    }
    return retention;
  }
}
