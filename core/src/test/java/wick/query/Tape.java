package wick.query;

import static wick.testing.Seeds.pick;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/// Files of ticks, and the plain model of what they hold together.
record Tape(Map<String, List<Tick>> files) {
  /// Shares the ticks among files that may overlap, each oldest first, newest first or unsorted.
  static Tape of(Random random, List<Tick> ticks) {
    List<Tick> sorted = ticks.stream().sorted(Comparator.comparing(Tick::time)).toList();
    List<String> names = new ArrayList<>(List.of("a.csv", "b.csv.gz", "c.csv", "d.csv"));
    Collections.shuffle(names, random);
    int count = pick(random, 1, 1, 2, 3, 4);
    Map<String, List<Tick>> files = new LinkedHashMap<>();
    for (int file = 0; file < count; file++) {
      int spill = pick(random, 0, 0, 3, sorted.size());
      int from = Math.max(0, file * sorted.size() / count - spill);
      int to = Math.min(sorted.size(), (file + 1) * sorted.size() / count + spill);
      List<Tick> rows = new ArrayList<>(sorted.subList(from, to));
      rows.removeIf(_ -> random.nextInt(8) == 0);
      switch (random.nextInt(5)) {
        case 0 -> Collections.shuffle(rows, random);
        case 1 -> Collections.reverse(rows);
        case 2 -> Collections.rotate(rows.reversed(), 1);
        case 3 -> {
          // Newest first as far as the first rows show, and then not.
          Collections.reverse(rows);
          rows.addAll(List.copyOf(rows.subList(0, Math.min(rows.size(), 1))));
        }
        default -> {}
      }
      files.put(names.get(file), rows);
    }
    return new Tape(files);
  }

  Folder write() {
    Folder folder = new Folder();
    files.forEach((name, ticks) -> folder.add(name, Tick.csv(ticks)));
    return folder;
  }

  /// Every tick that counts, by time, then symbol, then input order.
  List<Tick> ticks(boolean append) {
    List<List<Tick>> ordered =
        new TreeMap<>(files)
            .values().stream()
                .filter(file -> !file.isEmpty())
                .map(file -> runsNewestFirst(file) ? file.reversed() : file)
                .sorted(Comparator.comparing(file -> Collections.min(times(file))))
                .toList();
    List<Tick> all = new ArrayList<>();
    for (List<Tick> file : ordered) {
      Map<Tick, Integer> had = new HashMap<>();
      all.forEach(tick -> had.merge(tick, 1, Integer::sum));
      file.stream()
          .filter(tick -> append || had.merge(tick, -1, Integer::sum) < 0)
          .forEach(all::add);
    }
    all.sort(Comparator.comparing(Tick::time).thenComparing(Tick::sym, Tick.BYTE_ORDER));
    return all;
  }

  private static boolean runsNewestFirst(List<Tick> file) {
    List<Instant> rising = times(file).stream().sorted().toList();
    return !times(file).equals(rising) && times(file).equals(rising.reversed());
  }

  private static List<Instant> times(List<Tick> file) {
    return file.stream().map(Tick::time).toList();
  }
}
