package wick.query;

import static java.util.stream.Collectors.joining;
import static wick.testing.Seeds.pick;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import wick.data.Times;
import wick.testing.ClockChanges;
import wick.testing.Values;

/// A text file as people save them, and what `java.time` and `Double.parseDouble` say it holds.
final class MessyFile {
  /// More rows than the planner looks at, so that what follows them comes as a surprise.
  private static final int PLAIN_ROWS = 30;

  private enum TimeStyle {
    JOINED,
    APART,
    EPOCH
  }

  private final Random random;
  private final String separator;
  private final String lineEnd;
  private final TimeStyle timeStyle;
  private final boolean decimalComma;
  private final int quotedPercent;
  private final boolean multiline;
  private final List<String> columns =
      new ArrayList<>(List.of("time", "sym", "price", "size", "id", "note"));
  private final StringBuilder text = new StringBuilder();
  private final List<Map<String, Object>> rows = new ArrayList<>();
  private final List<Long> badLines = new ArrayList<>();
  private Spellings.TimePattern pattern;
  private Instant clock;
  private long lines;

  MessyFile(Random random, int rowCount, int badPercent) {
    this.random = random;
    this.separator = pick(random, ",", ",", ";", "\t", "|");
    this.lineEnd = pick(random, "\n", "\r\n");
    this.timeStyle =
        pick(random, TimeStyle.JOINED, TimeStyle.JOINED, TimeStyle.APART, TimeStyle.EPOCH);
    this.decimalComma = random.nextInt(4) == 0;
    this.quotedPercent = pick(random, 0, 0, 3, 100);
    this.multiline = random.nextInt(3) == 0;
    this.clock =
        Instant.ofEpochSecond(
            random.nextLong(
                timeStyle == TimeStyle.EPOCH ? 400_000_000 : -2_000_000_000, 4_000_000_000L));
    columns.addAll(timeStyle == TimeStyle.APART ? List.of("date") : List.of());
    Collections.shuffle(columns, random);
    text.append(pick(random, "", "", "\uFEFF"));
    addLine(columns.stream().map(this::cell).collect(joining(separator)));
    String lateId = pick(random, "7", "7", decimalComma ? "2,5" : "2.5", "x7", "0700");
    for (int row = 0; row < rowCount; row++) {
      if (random.nextInt(30) == 0) {
        addLine(pick(random, "", "  ", separator.repeat(columns.size() - 1)));
      }
      boolean late = row >= PLAIN_ROWS;
      String id =
          late && random.nextInt(20) == 0
              ? lateId
              : Integer.toString(random.nextInt(-9, 999_999_999));
      addRow(id, late, late && random.nextInt(100) < badPercent);
    }
    text.setLength(text.length() - (random.nextBoolean() ? lineEnd.length() : 0));
  }

  String text() {
    return text.toString();
  }

  List<Long> badLines() {
    return badLines;
  }

  /// Time, symbol, price, size, id and note of each good row, by symbol and time.
  List<List<Object>> ticks() {
    List<String> ids = rows.stream().map(row -> (String) row.get("id")).toList();
    Function<String, Object> idType =
        ids.contains("x7") || ids.contains("0700")
            ? id -> id
            : ids.contains("2.5") || ids.contains("2,5")
                ? id -> Double.valueOf(id.replace(',', '.'))
                : Long::valueOf;
    return rows.stream()
        .map(row ->
            Values.row(
                row.get("time"),
                row.get("sym"),
                row.get("price"),
                row.get("size"),
                idType.apply((String) row.get("id")),
                row.get("note")))
        .sorted(
            Comparator.<List<Object>, String>comparing(row -> (String) row.get(1), Tick.BYTE_ORDER)
                .thenComparing(row -> (Long) row.getFirst()))
        .toList();
  }

  private void addRow(String id, boolean late, boolean bad) {
    Map<String, String> cells = new HashMap<>();
    Map<String, Object> values = new HashMap<>();
    values.put("time", writeTime(cells));
    for (String column : List.of("price", "size")) {
      // The first rows show the decimal mark beyond doubt.
      String number = late ? Spellings.number(random) : random.nextInt(999) + ".25";
      boolean missing = late && random.nextInt(15) == 0;
      cells.put(
          column,
          missing
              ? pick(random, "", "", "NA", "null", "NaN")
              : decimalComma ? number.replace('.', ',') : number);
      values.put(column, missing ? null : Double.parseDouble(number) + 0.0);
    }
    String note =
        pick(
            random,
            "ok",
            "ok",
            "",
            "naïve",
            "a" + separator + "b",
            "say \"hi\"",
            multiline ? "two" + lineEnd + "\"lines\"" + lineEnd + "!" : "x");
    String sym =
        pick(
            random,
            "A",
            "A",
            "0700",
            "EUR/USD",
            "BTC-USDT",
            "BTC-USDC",
            "BTC-PERPETUAL-1",
            "BTC-PERPETUAL-2",
            "日経225",
            "BRK B",
            "NA");
    cells.putAll(Map.of("sym", sym, "id", id, "note", late ? note : "ok"));
    values.putAll(Map.of("sym", sym, "id", id));
    values.put("note", cells.get("note").isEmpty() ? null : cells.get("note"));
    String surplus = bad ? spoil(cells) : "";
    if (bad) {
      badLines.add(lines + 1);
    } else {
      rows.add(values);
    }
    addLine(
        columns.stream().map(name -> cell(cells.get(name))).collect(joining(separator)) + surplus);
  }

  /// Makes the row bad, by a change to its cells or by the text returned, which follows them.
  private String spoil(Map<String, String> cells) {
    switch (random.nextInt(5)) {
      case 0 -> cells.put("price", pick(random, "12x", "1e999", "--1", "Infinity"));
      case 1 -> cells.put("time", pick(random, "soon", "25:00:00"));
      case 2 -> cells.put("sym", "");
      case 3 -> cells.put("size", "?");
      default -> {
        return separator + "surplus";
      }
    }
    return "";
  }

  private Instant writeTime(Map<String, String> cells) {
    // The first step is up, so that the file never runs newest first.
    clock =
        clock.plusNanos(
            rows.size() == 1
                ? Times.HOUR
                : random.nextLong(-1, 4)
                    * random.nextLong(pick(random, 1L, Times.SECOND, Times.DAY)));
    if (timeStyle == TimeStyle.EPOCH) {
      int scale = pick(random, 0, 3, 6, 9);
      BigDecimal seconds =
          BigDecimal.valueOf(ClockChanges.nanos(clock), 9).setScale(scale, RoundingMode.DOWN);
      cells.put(
          "time",
          random.nextInt(4) == 0 ? seconds.toPlainString() : seconds.unscaledValue().toString());
      return Instant.EPOCH.plusNanos(seconds.movePointRight(9).longValueExact());
    }
    if (pattern == null || (rows.size() >= PLAIN_ROWS && random.nextInt(6) == 0)) {
      pattern =
          timeStyle == TimeStyle.APART
              ? pick(random, Spellings.SPACED)
              : Spellings.timePattern(random);
    }
    String written = pattern.write(random, clock);
    int space = timeStyle == TimeStyle.APART ? written.indexOf(' ') : -1;
    cells.put("date", written.substring(0, Math.max(space, 0)));
    cells.put("time", written.substring(space + 1));
    return pattern.cut(clock);
  }

  private String cell(String value) {
    boolean needsQuotes = value.contains(separator) || value.contains("\"") || value.contains("\n");
    return needsQuotes || random.nextInt(100) < quotedPercent
        ? '"' + value.replace("\"", "\"\"") + '"'
        : random.nextInt(40) == 0 ? " " + value + " " : value;
  }

  private void addLine(String line) {
    text.append(line).append(lineEnd);
    lines += 1 + line.chars().filter(c -> c == '\n').count();
  }
}
