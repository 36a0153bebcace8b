package wick;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wick.change.LoadOptions;
import wick.testing.Values;

/// A table as a plain list, with the rules of the manual written out as simply as they can be.
final class TableModel {
  /// Its price, size and note may be null.
  record Row(
      Instant time, String sym, String venue, Double price, Double size, long id, String note) {
    List<Object> place() {
      return List.of(sym, time);
    }

    List<Object> key() {
      return List.of(sym, time, id);
    }

    Row over(Row earlier) {
      return new Row(
          time,
          sym,
          venue,
          price == null ? earlier.price : price,
          size == null ? earlier.size : size,
          id,
          note == null ? earlier.note : note);
    }

    List<Object> values() {
      return Values.row(time, sym, venue, price, size, id, note);
    }
  }

  static final Comparator<Row> BY_SYMBOL = Comparator.comparing(Row::sym).thenComparing(Row::time);

  final boolean keyed;

  /// In the order of their ties.
  private List<Row> rows = new ArrayList<>();

  TableModel(boolean keyed) {
    this.keyed = keyed;
  }

  static String csv(List<Row> rows) {
    return rows.stream()
        .map(row ->
            Stream.of(
                    row.time,
                    row.sym,
                    row.venue,
                    plain(row.price),
                    plain(row.size),
                    row.id,
                    row.note)
                .map(cell -> Objects.toString(cell, ""))
                .collect(joining(",", "", "\n")))
        .collect(joining("", "time,sym,venue,price,size,id,note\n", ""));
  }

  private static String plain(Double number) {
    return number == null ? null : BigDecimal.valueOf(number).toPlainString();
  }

  List<Row> sorted() {
    return rows.stream().sorted(BY_SYMBOL).toList();
  }

  void set(List<Row> others) {
    rows = new ArrayList<>(others);
  }

  /// `files` are in the order of their names.
  void load(List<List<Row>> files, LoadOptions.Mode mode) {
    List<List<Row>> byEarliest =
        files.stream()
            .sorted(
                Comparator.comparing(
                    file -> Collections.min(file.stream().map(Row::time).toList())))
            .toList();
    if (mode == LoadOptions.Mode.REPLACE) {
      files.forEach(file -> rows.removeIf(row -> spans(file, row)));
    }
    for (List<Row> file : byEarliest) {
      List<Row> had = mode == LoadOptions.Mode.APPEND ? new ArrayList<>() : new ArrayList<>(rows);
      for (Row row : file) {
        if (keyed) {
          put(row);
        } else if (!had.remove(row)) {
          rows.add(row);
        }
      }
    }
  }

  private static boolean spans(List<Row> file, Row row) {
    List<Instant> times =
        file.stream().filter(own -> own.sym.equals(row.sym)).map(Row::time).sorted().toList();
    return !times.isEmpty()
        && !row.time.isBefore(times.getFirst())
        && !row.time.isAfter(times.getLast());
  }

  private void put(Row row) {
    for (int at = 0; at < rows.size(); at++) {
      if (rows.get(at).key().equals(row.key())) {
        rows.set(at, row.over(rows.get(at)));
        return;
      }
    }
    rows.add(row);
  }

  void delete(Predicate<Row> test) {
    rows.removeIf(test);
  }

  /// What the table must hold, in any order, once the change from `before` to `after` is undone.
  List<Row> undone(List<Row> before, List<Row> after) {
    List<Row> result = new ArrayList<>(rows);
    minus(after, before).forEach(result::remove);
    for (Row row : minus(before, after)) {
      boolean present =
          keyed
              ? result.stream().anyMatch(other -> other.key().equals(row.key()))
              : Collections.frequency(result, row) >= Collections.frequency(before, row);
      if (!present) {
        result.add(row);
      }
    }
    return result;
  }

  private static List<Row> minus(List<Row> some, List<Row> others) {
    List<Row> left = new ArrayList<>(some);
    others.forEach(left::remove);
    return left;
  }
}
