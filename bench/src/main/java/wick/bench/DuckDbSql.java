package wick.bench;

import static wick.bench.DuckDb.literal;

import java.nio.file.Path;
import wick.data.Text;

/// DuckDB's SQL for each job.
final class DuckDbSql {
  private static final String QUOTE_OPTIONS =
      """
      header = false, timestampformat = '%Y%m%d %H:%M:%S.%g',
      columns = {sym: 'VARCHAR', time: 'TIMESTAMP', bid: 'DOUBLE', ask: 'DOUBLE'}\
      """;

  private static final String TRADE_OPTIONS =
      """
      header = true,
      columns = {time: 'TIMESTAMP', sym: 'VARCHAR', price: 'DOUBLE', size: 'DOUBLE'}\
      """;

  private DuckDbSql() {}

  static String onFiles(Job job, Layout layout, Path input, Path output) {
    return copy(select(job, layout, csv(layout, input)), output);
  }

  /// Keeps the rows in the order of the files, which is quickest. The checkpoint syncs them.
  static String load(Layout layout, Path input, Path database) {
    return Text.format(
        "ATTACH %s AS store; CREATE TABLE store.ticks AS %s; CHECKPOINT store",
        literal(database), ticks(csv(layout, input)));
  }

  /// Makes `ticks` name the table that [#load] wrote, for the statements that follow.
  static String use(Path database) {
    return "ATTACH " + literal(database) + " AS store (READ_ONLY); USE store;\n";
  }

  static String select(Job job, Layout layout, String source) {
    String rows =
        switch (job) {
          case Job.Bars bars -> bars(bars, layout, source);
          case Job.Ticks _ -> ticks(source);
        };
    return rows + " ORDER BY 2, 1";
  }

  static String copy(String select, Path output) {
    return Text.format("COPY (%s) TO %s", select, literal(output));
  }

  static String csv(Layout layout, Path input) {
    return Text.format(
        "read_csv(%s, auto_detect = false, delim = ',', quote = '\"', %s)",
        literal(input), layout == Layout.QUOTES ? QUOTE_OPTIONS : TRADE_OPTIONS);
  }

  private static String ticks(String source) {
    return "SELECT time, sym, * EXCLUDE (time, sym) FROM " + source;
  }

  private static String bars(Job.Bars bars, Layout layout, String source) {
    return Text.format(
        """
        SELECT time_bucket(INTERVAL %1$d SECOND, t.time) AS time, sym,
          arg_min(%2$s, t.time) AS open, max(%2$s) AS high,
          min(%2$s) AS low, arg_max(%2$s, t.time) AS close,
          %3$s, count(*) AS count
        FROM %4$s t GROUP BY 1, 2\
        """,
        bars.seconds(), layout.price(), layout.sumsSql(), source);
  }
}
