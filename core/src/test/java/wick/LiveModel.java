package wick;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import wick.live.Rule;

/// The rules for live writes, written as plainly as they can be.
final class LiveModel {
  static final List<String> FIELDS = List.of("price", "size", "id");

  /// A value is null where the row has none.
  record Row(long time, String symbol, String venue, List<Double> fields) {
    String line() {
      StringBuilder line =
          new StringBuilder(time + " sym=#" + symbol + (venue == null ? "" : " venue=#" + venue));
      for (int at = 0; at < fields.size(); at++) {
        line.append(fields.get(at) == null ? "" : " " + FIELDS.get(at) + "=" + fields.get(at));
      }
      return line.toString();
    }

    boolean isOfSeries(Row other) {
      return time == other.time
          && symbol.equals(other.symbol)
          && Objects.equals(venue, other.venue);
    }

    Set<Integer> filled() {
      return IntStream.range(0, fields.size())
          .filter(at -> fields.get(at) != null)
          .boxed()
          .collect(toSet());
    }

    Row copy() {
      return new Row(time, symbol, venue, new ArrayList<>(fields));
    }

    @Override
    public String toString() {
      return time
          + " "
          + symbol
          + " "
          + venue
          + fields.stream().map(value -> " " + value).collect(joining());
    }
  }

  final List<Row> rows = new ArrayList<>();
  private final boolean keyed;

  LiveModel(boolean keyed) {
    this.keyed = keyed;
  }

  LiveModel copy() {
    LiveModel copy = new LiveModel(keyed);
    rows.forEach(row -> copy.rows.add(row.copy()));
    return copy;
  }

  void write(Rule rule, List<Row> written) {
    IdentityHashMap<Row, Set<Integer>> claims = new IdentityHashMap<>();
    if (rule == Rule.REPLACE && !keyed) {
      replace(written, claims);
      return;
    }
    for (Row line : written) {
      Set<Integer> own = rule == Rule.POINTS ? line.filled() : Set.of(0, 1, 2);
      List<Row> series = rows.stream().filter(line::isOfSeries).toList();
      Optional<Row> home =
          series.stream()
              .filter(row ->
                  keyed
                      ? Objects.equals(row.fields.get(2), line.fields.get(2))
                      : rule != Rule.APPEND
                          && own.stream()
                              .allMatch(
                                  at -> Objects.equals(row.fields.get(at), line.fields.get(at)))
                          && Collections.disjoint(own, claims.getOrDefault(row, Set.of())))
              .findFirst()
              .or(() ->
                  series.stream()
                      .filter(row ->
                          !keyed && rule == Rule.POINTS && Collections.disjoint(own, row.filled()))
                      .findFirst());
      Row row = home.orElseGet(line::copy);
      if (home.isEmpty()) {
        rows.add(row);
      }
      line.filled().forEach(at -> row.fields.set(at, line.fields.get(at)));
      claims.computeIfAbsent(row, _ -> new HashSet<>()).addAll(own);
    }
  }

  private void replace(List<Row> written, IdentityHashMap<Row, Set<Integer>> claims) {
    for (Row line : written) {
      rows.stream()
          .filter(line::isOfSeries)
          .forEach(row -> line.filled().forEach(at -> row.fields.set(at, null)));
    }
    for (Row line : written) {
      Row home =
          rows.stream()
              .filter(row -> row.isOfSeries(line) && !claims.containsKey(row))
              .findFirst()
              .orElseGet(() -> {
                rows.add(line.copy());
                return rows.getLast();
              });
      line.filled().forEach(at -> home.fields.set(at, line.fields.get(at)));
      claims.computeIfAbsent(home, _ -> new HashSet<>()).addAll(line.filled());
    }
    rows.removeIf(row -> row.filled().isEmpty());
  }

  List<String> ticks() {
    return rows.stream()
        .sorted(Comparator.comparing(Row::symbol).thenComparingLong(Row::time))
        .map(Row::toString)
        .toList();
  }
}
