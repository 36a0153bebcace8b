package wick.cli;

import java.util.StringJoiner;
import wick.change.Outcome;
import wick.data.Text;
import wick.store.Store;
import wick.store.TableName;

/// Says what a change did.
final class Outcomes {
  private Outcomes() {}

  static void report(TableName table, Outcome outcome, Arguments arguments, Terminal terminal) {
    if (!arguments.has(Flag.QUIET)) {
      outcome.notes().forEach(terminal::note);
      terminal.print(Text.printable(sentences(table, outcome)) + "\n");
    }
  }

  private static String sentences(TableName table, Outcome outcome) {
    StringJoiner text = new StringJoiner(" ");
    if (outcome.added() > 0) {
      text.add("Added " + Text.count(outcome.added(), "row") + ".");
    }
    if (outcome.updated() > 0) {
      text.add(
          "Put "
              + Text.count(outcome.updated(), "row")
              + " in place of earlier ones with the same key.");
    }
    if (outcome.repeated() > 0) {
      text.add("Already had " + Text.count(outcome.repeated(), "row") + ".");
    }
    if (outcome.removed() > 0) {
      text.add(
          "Removed "
              + Text.count(outcome.removed(), "row")
              + ", which wick table restore can bring back for "
              + Store.RESTORABLE.toDays()
              + " days.");
    }
    return text.add(
            outcome.committed()
                ? "This is version " + outcome.version() + " of " + table + "."
                : outcome.version() == 0
                    ? "There were no rows, so no table was made."
                    : "Nothing has changed in " + table + ".")
        .toString();
  }
}
