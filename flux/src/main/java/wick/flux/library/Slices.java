package wick.flux.library;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.value.FluxDuration;

/// `limit` and `tail`.
public final class Slices {
  private Slices() {}

  public static void register(Builtins builtins) {
    builtins.define(
        "limit",
        "<-tables, n, offset?",
        args -> {
          long count = Tables.atLeast(args, "n", 0);
          long offset = Tables.atLeast(args, "offset", 0);
          return args.input().eachTable(table -> limit(table, offset, count));
        });
    builtins.define(
        "tail",
        "<-tables, n, offset?",
        args -> {
          long count = Tables.atLeast(args, "n", 0);
          long offset = Tables.atLeast(args, "offset", 0);
          return Tables.holding(
              args.run().allowance(),
              args.input(),
              (table, hold) -> tail(table, offset, count, hold));
        });
  }

  /// Reads no further than it must.
  static FluxTable limit(FluxTable table, long offset, long count) {
    long end = FluxDuration.saturatedSum(offset, count);
    return new FluxTable(
        table.head(),
        new Supplier<@Nullable Batch>() {
          private long seen;

          @Override
          public @Nullable Batch get() {
            Batch batch = seen < end ? table.next() : null;
            if (batch == null) {
              return null;
            }
            long first = seen;
            seen += batch.rows();
            return Tables.slice(
                batch,
                Math.clamp(offset - first, 0, batch.rows()),
                Math.clamp(end - first, 0, batch.rows()));
          }
        });
  }

  /// The rows after the first `skipped`, or else the last row.
  static FluxTable afterOrLast(FluxTable table, long skipped) {
    return table.map(
        table.head(),
        new UnaryOperator<>() {
          private long left = skipped;

          @Override
          public Batch apply(Batch batch) {
            int from = (int) Math.min(left, batch.rows());
            left -= from;
            boolean endsShort = from == batch.rows() && table.isEmpty();
            return Tables.slice(batch, endsShort ? from - 1 : from, batch.rows());
          }
        });
  }

  private static FluxTable tail(FluxTable table, long offset, long count, Allowance.Hold hold) {
    long needed = FluxDuration.saturatedSum(offset, count);
    Deque<Batch> kept = new ArrayDeque<>();
    long rows = 0;
    for (Batch batch; (batch = table.next()) != null; ) {
      hold.add(batch);
      kept.add(batch);
      rows += batch.rows();
      while (kept.size() > 1 && rows - kept.getFirst().rows() >= needed) {
        Batch oldest = kept.removeFirst();
        rows -= oldest.rows();
        hold.add(-Allowance.bytesOf(oldest));
      }
    }
    long end = Math.max(0, rows - offset);
    long start = Math.max(0, end - count);
    return limit(FluxTable.of(table.head(), List.copyOf(kept)), start, end - start);
  }
}
