package wick.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import wick.data.Text;
import wick.data.WickException;
import wick.read.Source;
import wick.read.layout.Decision;

/// Sentences for the user on what a query or a load passed over.
public final class Notes {
  private static final int NAMES_IN_A_NOTE = 3;

  private Notes() {}

  /// A symbol that is nowhere is an error if no other was found, and otherwise a note.
  static List<String> ofMissingSymbols(List<String> asked, Set<String> seen) {
    List<String> notes = new ArrayList<>();
    for (String symbol : asked) {
      if (!seen.contains(symbol)) {
        String nearest =
            Text.nearest(symbol, seen, NAMES_IN_A_NOTE).stream()
                .map(Text::quote)
                .collect(joining(", "));
        if (Collections.disjoint(asked, seen)) {
          throw new WickException(
              "no tick has the symbol " + Text.quote(symbol),
              seen.isEmpty()
                  ? "check the input, which has no ticks"
                  : "use the nearest that there is: " + nearest);
        }
        notes.add("No tick has the symbol " + Text.quote(symbol) + ". Nearest: " + nearest + ".");
      }
    }
    return notes;
  }

  public static List<String> ofSkippedFiles(Source source) {
    return Stream.concat(
            skipped("side file", source.skipped()), skipped("empty file", source.blank()))
        .toList();
  }

  private static Stream<String> skipped(String kind, List<String> names) {
    return names.isEmpty()
        ? Stream.of()
        : Stream.of("Skipped " + Text.count(names.size(), kind) + ": " + Text.some(names) + ".");
  }

  public static List<String> ofUnreadColumns(Source source) {
    return source.readings().stream()
        .flatMap(reading -> reading.decisions().stream())
        .filter(decision -> decision.choice().equals(Decision.UNREADABLE))
        .distinct()
        .map(decision -> "Left out " + decision.topic() + ": " + decision.reason() + ".")
        .toList();
  }
}
