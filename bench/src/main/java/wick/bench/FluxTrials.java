package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wick.data.Text;
import wick.data.WickException;

/// Flux scripts on the FX set, over HTTP.
final class FluxTrials {
  record Dates(String start, String stop) {}

  static final Dates EVER = new Dates("2000-01-01", "2100-01-01");
  static final Dates MONTH = new Dates("2020-01-01", "2020-02-01");

  /// Each of these leaves every pair's number of ticks in `_value`.
  static final String MAP =
      """
      filter(fn: (r) => r._field == "bid")
        |> map(fn: (r) => ({r with _value: r._value * 10000.0 + 1.0})) |> count()
      """;

  static final String REDUCE =
      """
      filter(fn: (r) => r._field == "bid")
        |> reduce(identity: {_value: 0, total: 0.0}, fn: (r, accumulator) =>
             ({_value: accumulator._value + 1, total: accumulator.total + r._value}))
      """;

  static final String PIVOT =
      """
      filter(fn: (r) => r._field == "bid" or r._field == "ask")
        |> pivot(rowKey: ["_time"], columnKey: ["_field"], valueColumn: "_value")
        |> rename(columns: {ask: "_value"}) |> count()
      """;

  private FluxTrials() {}

  static Workload.Trial candles(Job.Bars bars, Dates dates) {
    return WarmTrial.of(Quotes.CSV, bars)
        .servedAgainst(Role.QUESTDB, (server, layout) -> new Candles(server, layout, dates));
  }

  static Workload.Trial throughput(String pipeline) {
    return rig -> {
      try (WickServer server = new WickServer(rig.stores().wick(Quotes.CSV))) {
        long ticks = server.count(WickCommand.TABLE);
        List<Measurement> runs = new ArrayList<>();
        for (int run = 0; run <= rig.runs(); run++) {
          long began = System.nanoTime();
          List<Map<String, String>> counts = rows(server, from(EVER) + " |> " + pipeline);
          runs.add(Measurement.since(began, server.process()));
          long counted = counts.stream().mapToLong(row -> Long.parseLong(row.get("_value"))).sum();
          if (counted != ticks) {
            throw new WickException(
                "the script saw " + counted + " of " + ticks + " ticks", "check " + pipeline);
          }
        }
        return Map.of(Role.WICK, Rate.of(ticks, Measurement.of(runs.subList(1, runs.size()))));
      }
    };
  }

  private static String from(Dates dates) {
    return Text.format(
        "from(bucket: \"default\") |> range(start: %s, stop: %s)", dates.start(), dates.stop());
  }

  /// The rows of a reply that has no annotations and no quoted cells.
  private static List<Map<String, String>> rows(Server server, String script) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    server.writeCsv(script, reply);
    List<Map<String, String>> rows = new ArrayList<>();
    for (String block : reply.toString(UTF_8).strip().split("\r\n\r\n", -1)) {
      List<String[]> lines = block.lines().map(line -> line.split(",", -1)).toList();
      for (String[] cells : lines.subList(1, lines.size())) {
        Map<String, String> row = new HashMap<>();
        for (int at = 0; at < cells.length; at++) {
          row.put(lines.getFirst()[at], cells[at]);
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /// Asks Wick for four pipelines, and QuestDB for one `SAMPLE BY` with the same four numbers.
  private record Candles(Server server, Layout layout, Dates dates) implements Engine {
    @Override
    public List<String> wordings(Question question) {
      String every = ((Job.Bars) question).every();
      return List.of(server instanceof WickServer ? flux(every) : sql(every));
    }

    private String flux(String every) {
      return Text.format(
          """
          ticks = %s |> filter(fn: (r) => r._field == "%s")
          bars = (fn) => ticks
            |> aggregateWindow(every: %s, fn: fn, timeSrc: "_start", createEmpty: false)
          bars(fn: first) |> yield(name: "open")
          bars(fn: max) |> yield(name: "high")
          bars(fn: min) |> yield(name: "low")
          bars(fn: last) |> yield(name: "close")
          """,
          from(dates), layout.price(), every);
    }

    private String sql(String every) {
      return Text.format(
          """
          SELECT time, sym, first(%1$s) AS open, max(%1$s) AS high, min(%1$s) AS low,
            last(%1$s) AS close
          FROM ticks WHERE time >= '%2$s' AND time < '%3$s' SAMPLE BY %4$s ORDER BY sym, time
          """,
          layout.price(), dates.start(), dates.stop(), every);
    }

    @Override
    public long time(String query) throws IOException {
      return server.time(query);
    }

    @Override
    public void save(String query, Path answer) throws IOException {
      if (!(server instanceof WickServer)) {
        server.save(query, answer);
        return;
      }
      Map<String, String> bars = new LinkedHashMap<>();
      for (Map<String, String> row : rows(server, query)) {
        bars.merge(
            row.get("_time") + "," + row.get("sym"), "," + row.get("_value"), String::concat);
      }
      List<String> lines = new ArrayList<>(List.of("time,sym,open,high,low,close"));
      bars.forEach((bar, prices) -> lines.add(bar + prices));
      Files.write(answer, lines);
    }

    @Override
    public String format() {
      return "csv";
    }

    @Override
    public void close() throws IOException {
      server.close();
    }
  }
}
