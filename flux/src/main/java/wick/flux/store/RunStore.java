package wick.flux.store;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wick.Wick;
import wick.data.Batch;
import wick.data.Resources;
import wick.data.Zone;
import wick.flux.table.Allowance;
import wick.live.Write;
import wick.query.Answer;
import wick.query.BarRequest;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TableQueries;
import wick.sort.Order;
import wick.store.TableName;

/// The store as one run sees it: each table as it was when the run first read it.
public final class RunStore {
  private static final int BYTES_A_VALUE = 8;

  private final Wick wick;
  private final BucketAccess access;
  private final Resources resources;
  private final Map<String, List<TableName>> names = new HashMap<>();
  private final Map<TableName, Optional<Measurement>> measurements = new HashMap<>();
  private final Map<TableName, Gathering> gathered = new LinkedHashMap<>();

  /// Small results, since a script often asks for open, high, low and close in turn.
  private final Map<Asked, List<Batch>> keptBars = new HashMap<>();

  private long keptBytes;

  private record Asked(TableName table, Query query) {}

  public RunStore(Wick wick, BucketAccess access, Resources resources) {
    this.wick = wick;
    this.access = access;
    this.resources = resources;
  }

  /// What `to()` has been given, as one write for each table. The caller stores these once it has
  /// read the run's results without a failure.
  public List<Write> writes() {
    return gathered.values().stream().map(Gathering::toWrite).toList();
  }

  BucketAccess access() {
    return access;
  }

  Resources resources() {
    return resources;
  }

  /// A bucket's tables that have times and whose names pass, in order.
  List<Measurement> measurements(String bucket, Predicate<String> wanted) {
    return names.computeIfAbsent(bucket, this::tablesOf).stream()
        .filter(table -> wanted.test(table.name()))
        .flatMap(table -> measurements.computeIfAbsent(table, this::find).stream())
        .toList();
  }

  private List<TableName> tablesOf(String bucket) {
    return wick.tableNames().stream().filter(table -> table.bucket().equals(bucket)).toList();
  }

  private Optional<Measurement> find(TableName name) {
    return Optional.ofNullable(wick.table(name).find())
        .filter(table -> table.form().time() != null)
        .map(Measurement::new);
  }

  SeriesRows ticks(Measurement measurement, Query query) {
    return stream(measurement, TableQueries.answerOrEmpty(measurement.table(), query, resources));
  }

  SeriesRows bars(Measurement measurement, Selection selection, BarRequest request) {
    Query query =
        new Query(
            selection,
            Zone.UTC,
            measurement.series(),
            request,
            false,
            List.of(),
            Order.SYM,
            Query.NO_LIMIT);
    Asked asked = new Asked(measurement.table().name(), query);
    List<Batch> kept = keptBars.get(asked);
    if (kept == null) {
      Answer answer = TableQueries.answerOrEmpty(measurement.table(), query, resources);
      long bytes = (answer.roughRows() + 1) * answer.rows().schema().size() * BYTES_A_VALUE;
      if (keptBytes + bytes > resources.memoryBytes() / 2) {
        return stream(measurement, answer);
      }
      try (SeriesRows rows = stream(measurement, answer)) {
        kept = Stream.generate(rows::nextOfAnySeries).takeWhile(Objects::nonNull).toList();
      }
      keptBytes += bytes;
      keptBars.put(asked, kept);
    }
    return SeriesRows.of(measurement.series(), kept);
  }

  private SeriesRows stream(Measurement measurement, Answer answer) {
    return SeriesRows.of(measurement.series(), answer.rows(), resources, answer::close);
  }

  Gathering gathering(TableName table, Allowance allowance) {
    return gathered.computeIfAbsent(table, _ -> new Gathering(table, allowance));
  }
}
