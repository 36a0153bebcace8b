package wick.bench;

import java.nio.file.Path;
import java.util.List;
import wick.data.Text;

/// DuckDB's query for each job, and the process that times it.
public final class DuckDbPeer {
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

  private DuckDbPeer() {}

  /// Runs the SQL that is its argument, and prints the nanoseconds that it took.
  public static void main(String[] arguments) {
    System.out.println(DuckDb.execute(arguments[0]));
  }

  static String version() {
    return DuckDb.column("SELECT version()").getFirst();
  }

  static List<String> command(Job job, Layout layout, Path input, Path output) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        DuckDbPeer.class.getName(),
        sql(job, layout, input, output));
  }

  static String sql(Job job, Layout layout, Path input, Path output) {
    boolean quotes = layout == Layout.QUOTES;
    String ticks =
        Text.format(
            "read_csv(%s, auto_detect = false, delim = ',', quote = '\"', %s)",
            DuckDb.literal(input), quotes ? QUOTE_OPTIONS : TRADE_OPTIONS);
    String price = quotes ? "bid" : "price";
    String sums =
        quotes
            ? "NULL AS volume, NULL AS vwap"
            : "sum(size) AS volume, sum(price * size) / sum(size) AS vwap";
    String select =
        switch (job) {
          case Job.Bars bars ->
              Text.format(
                  """
                  SELECT time_bucket(INTERVAL %1$d SECOND, t.time) AS time, sym,
                    arg_min(%2$s, t.time) AS open, max(%2$s) AS high,
                    min(%2$s) AS low, arg_max(%2$s, t.time) AS close,
                    %3$s, count(*) AS count
                  FROM %4$s t GROUP BY 1, 2\
                  """,
                  bars.seconds(), price, sums, ticks);
          case Job.Ticks _ -> "SELECT time, sym, * EXCLUDE (time, sym) FROM " + ticks;
        };
    return Text.format("COPY (%s ORDER BY 2, 1) TO %s", select, DuckDb.literal(output));
  }
}
