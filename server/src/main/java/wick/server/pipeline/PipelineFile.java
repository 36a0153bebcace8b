package wick.server.pipeline;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.live.Care;

/// A file in `pipelines`.
final class PipelineFile {
  private static final List<String> KEYS =
      List.of(
          "name",
          "type",
          "taxonomy",
          "expose-to-gw",
          "allow-non-timeseries-data",
          "processes",
          "proc-layout",
          "environment",
          "startup-timeout",
          "enable-monitoring",
          "enable-auto-data-copy",
          "custom-data-copy");
  private static final List<String> PROCESSES =
      List.of("tp", "rdb", "idb", "ipdb", "epdb", "hdb", "ldidb", "gw", "gw-client", "udf");
  private static final List<String> ANY_PROCESS_KEYS = List.of("port", "timeout", "enable-analyst");
  private static final Map<String, List<String>> OWN_KEYS =
      Map.of(
          "tp",
          List.of(
              "pub-mode",
              "pub-freq-ms",
              "pub-row-limit",
              "log-to-journal",
              "rollover-mode",
              "rollover-time",
              "subscribe-from-delta-messaging"),
          "ipdb",
          List.of("write-freq", "write-row-limit"));
  private static final Duration USUAL_PUB_PERIOD = Duration.ofMillis(100);
  private static final int LAST_PORT = 65_535;

  /// The setting to point at in a complaint about the whole pipeline.
  final Setting name;

  /// Null for an entrypoint, whose gateway Wick already is.
  final @Nullable Pipeline pipeline;

  final boolean allowsUntimed;
  private final Section top;
  private final List<Port> ports;
  private final Map<String, Section> processes = new LinkedHashMap<>();
  private final Set<String> unneeded = new LinkedHashSet<>();

  PipelineFile(Path file, ZoneId zone) {
    top = Setting.read(file).section(List.of("pipeline")).get("pipeline").section(KEYS);
    name = top.get("name");
    if (top.get("type").choice(List.of("realtime", "entrypoint")).equals("entrypoint")) {
      pipeline = null;
      allowsUntimed = false;
      top.find("processes")
          .map(Setting::entries)
          .orElse(Map.of())
          .forEach((process, keys) -> processes.put(process, new Section(keys, keys.entries())));
      ports = readPorts();
      unneeded.add(
          ports.isEmpty() ? "the whole entrypoint" : "all of the entrypoint but its ports");
      return;
    }
    Section listed = top.get("processes").section(PROCESSES);
    for (String process : listed.unread()) {
      List<String> keys = new ArrayList<>(ANY_PROCESS_KEYS);
      keys.addAll(OWN_KEYS.getOrDefault(process, List.of()));
      processes.put(process, listed.get(process).section(keys));
    }
    allowsUntimed = top.flag("allow-non-timeseries-data", false);
    pipeline = realtime(zone);
    ports = readPorts();
    unneeded.addAll(top.unread());
    processes.forEach((process, keys) -> keys.unread().forEach(key -> unneed(process, key)));
  }

  /// The settings that have no effect.
  List<String> unneeded() {
    return List.copyOf(unneeded);
  }

  private void unneed(String process, String key) {
    unneeded.add(key.equals("enable-analyst") ? key : process + "." + key);
  }

  private Pipeline realtime(ZoneId zone) {
    if (!process("tp").flag("log-to-journal", true)) {
      unneeded.add("tp.log-to-journal (Wick always journals)");
    }
    return new Pipeline(
        name.text(),
        Taxonomy.read(top.get("taxonomy")),
        top.flag("expose-to-gw", true),
        timeout(),
        pace(process("tp")),
        care(process("ipdb")),
        !processes.containsKey("rdb") && !processes.containsKey("idb"),
        new Schedule(rolloverTime(process("tp")), zone));
  }

  private Section process(String process) {
    return processes.getOrDefault(process, new Section(name, Map.of()));
  }

  /// A query may need any of the databases, so it gets the longest time that one allows.
  private @Nullable Duration timeout() {
    IntSummaryStatistics seconds =
        Stream.of("rdb", "idb", "hdb", "ldidb")
            .flatMap(database -> process(database).find("timeout").stream())
            .mapToInt(timeout -> timeout.number(Integer.MAX_VALUE))
            .summaryStatistics();
    return seconds.getCount() == 0 || seconds.getMin() == 0
        ? null
        : Duration.ofSeconds(seconds.getMax());
  }

  private static Pace pace(Section tp) {
    String mode =
        tp.find("pub-mode")
            .map(value -> value.choice(List.of("direct", "timer", "timer-with-row-batch")))
            .orElse("direct");
    if (mode.equals("direct")) {
      return Pace.DIRECT;
    }
    int rows = mode.equals("timer") ? 0 : tp.number("pub-row-limit");
    return new Pace(period(tp, "pub-freq-ms", USUAL_PUB_PERIOD), rows == 0 ? Long.MAX_VALUE : rows);
  }

  private static Care care(Section ipdb) {
    Duration every = period(ipdb, "write-freq", Care.USUAL.flushEvery());
    int rows = ipdb.number("write-row-limit");
    return new Care(
        every.isZero() ? Pipeline.UNTIL_ROLLOVER : every,
        rows == 0 ? Care.USUAL.flushRows() : rows,
        null);
  }

  private static Duration period(Section process, String key, Duration usual) {
    return process.find(key).isPresent() ? Duration.ofMillis(process.number(key)) : usual;
  }

  private static LocalTime rolloverTime(Section tp) {
    tp.find("rollover-mode").ifPresent(mode -> mode.choice(List.of("daily-at-time")));
    Optional<Setting> time = tp.find("rollover-time");
    try {
      return time.map(given -> LocalTime.parse(given.text())).orElse(LocalTime.MIDNIGHT);
    } catch (DateTimeParseException _) {
      throw time.orElseThrow().isNot("a time of day", "write it as in \"17:00:00.000\"");
    }
  }

  /// One for each process that has any.
  List<Port> ports() {
    return ports;
  }

  private List<Port> readPorts() {
    List<Port> found = new ArrayList<>();
    processes.forEach((process, keys) ->
        keys.find("port")
            .ifPresent(port -> found.add(new Port(name.text(), process, port.number(LAST_PORT)))));
    return found;
  }
}
