package wick.live;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Times;
import wick.journal.Entry;
import wick.journal.Heading;
import wick.journal.RecordEncoder;
import wick.store.Snapshot;
import wick.store.Standing;
import wick.store.TableDefinition;
import wick.store.TableName;

/// What a table will be once its acknowledged writes are flushed, which is what new ones are
/// checked against. Any thread may use it.
///
/// @param base what had been committed when this was worked out
/// @param definition null where there is no table yet
/// @param partitions each symbol's, where they go by a column
/// @param fits those of the writes so far that need no other definition
record Plan(
    Standing base,
    @Nullable TableDefinition definition,
    Map<String, String> partitions,
    Map<Heading, Fit> fits) {
  private static final int MOST_FITS = 256;

  static Plan of(Tails tails, TableName name) {
    List<Entry> entries = tails.journal().entries(name, 0);
    Standing base = tails.store().standing(name);
    List<Entry> unflushed = Entry.after(entries, base.position());
    TableDefinition definition =
        unflushed.isEmpty()
            ? Draft.definitionOf(base)
            : Fit.ofAll(Draft.definitionOf(base), unflushed);
    Snapshot table =
        definition != null && definition.form().partitioning().isByColumn()
            ? tails.find(name)
            : null;
    Map<String, String> partitions =
        table == null ? Map.of() : table.form().partitioning().check(table.files());
    return new Plan(
        base, definition, new ConcurrentHashMap<>(partitions), new ConcurrentHashMap<>());
  }

  /// A write that has been checked.
  ///
  /// @param record for the journal; null where no row is left
  /// @param needs the definition that it needs, or null if that is this plan's
  record Checked(
      TableName table,
      @Nullable ByteBuffer record,
      @Nullable TableDefinition needs,
      Receipt receipt) {}

  /// The rows of a write that fit, which may be none.
  record Admitted(Heading heading, Batch rows, Receipt receipt) {}

  Checked check(Write write, long now, Care care, RecordEncoder encoder) {
    Admitted admitted = admit(write, now, care);
    if (admitted.rows().rows() == 0) {
      return new Checked(write.table(), null, null, admitted.receipt());
    }
    TableDefinition needed = fit(admitted.heading()).definition();
    return new Checked(
        write.table(),
        encoder.encode(admitted.heading(), admitted.rows()),
        needed.equals(definition) ? null : needed,
        admitted.receipt());
  }

  Admitted admit(Write write, long now, Care care) {
    long unit =
        Math.max(
            write.stampNanos(),
            definition == null ? Times.MICRO : definition.form().timeUnit().toNanos(1));
    Duration retention = care.retention();
    Admission admission = new Admission(write);
    new ColumnChecks(admission, write, definition).run();
    admission.stamp(now - Math.floorMod(now, unit));
    ValueChecks.checkTimes(
        admission,
        retention == null ? Long.MIN_VALUE : Times.of(Times.toInstant(now).minus(retention)));
    Batch rows = admission.admitted();
    Heading heading = heading(write, rows);
    if (rows.rows() > 0) {
      new ValueChecks(admission, write.table()).run(fit(heading), partitions);
    }
    if (admission.reason() != null) {
      rows = admission.admitted();
      heading = heading(write, rows);
    }
    Receipt receipt =
        new Receipt(
            rows.rows(),
            write.rows().rows() - rows.rows(),
            requireNonNullElse(admission.reason(), ""));
    return new Admitted(heading, rows, receipt);
  }

  private static Heading heading(Write write, Batch rows) {
    return new Heading(
        write.table(), write.rule().name(), rows.refine(TimeUnit.MILLISECONDS), rows.schema());
  }

  private Fit fit(Heading heading) {
    if (fits.size() > MOST_FITS) {
      fits.clear();
    }
    return fits.computeIfAbsent(heading, _ -> Fit.of(definition, heading));
  }
}
