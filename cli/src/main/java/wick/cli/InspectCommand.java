package wick.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;
import wick.options.ReadOptions;
import wick.read.archive.Input;
import wick.read.archive.Inputs;
import wick.read.layout.Decision;
import wick.read.layout.Hints;
import wick.read.layout.Planner;
import wick.read.layout.Reading;

/// `wick inspect`
final class InspectCommand implements Command {
  @Override
  public String words() {
    return "inspect";
  }

  @Override
  public String synopsis() {
    return "SOURCE...";
  }

  @Override
  public String summary() {
    return "Show how each file will be read, and why";
  }

  @Override
  public String example() {
    return "wick inspect currency_data/EUUUDD-2020-01.zip";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.READING);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> sources = arguments.operands(1, Integer.MAX_VALUE);
    Hints hints = ReadOptions.hints(arguments);
    int refused = 0;
    try (Inputs inputs = new Inputs(terminal.in())) {
      for (Path file : inputs.files(sources)) {
        refused +=
            attempt(
                terminal,
                () ->
                    inputs.open(file).stream()
                        .mapToInt(input -> attempt(terminal, () -> show(input, hints, terminal)))
                        .sum());
      }
      inputs
          .skipped()
          .forEach(name -> terminal.print(Text.printable(name) + "\n  skipped: a side file\n\n"));
    }
    if (refused > 0) {
      throw new WickException(Text.count(refused, "file") + " cannot be read", "see above");
    }
  }

  /// One file that cannot be read does not hide the others. Returns how many could not.
  private static int attempt(Terminal terminal, IntSupplier work) {
    try {
      return work.getAsInt();
    } catch (UsageException e) {
      throw e;
    } catch (WickException e) {
      terminal.fail(e);
      return 1;
    }
  }

  private static int show(Input input, Hints hints, Terminal terminal) {
    Reading reading = Planner.plan(input, hints);
    StringBuilder text = new StringBuilder(Text.printable(input.name())).append('\n');
    if (reading == null) {
      text.append("  skipped: it is empty\n");
    } else {
      int width =
          reading.decisions().stream()
              .mapToInt(decision -> decision.choice().length())
              .max()
              .orElse(0);
      for (Decision decision : reading.decisions()) {
        String choice = decision.choice() + " ".repeat(width - decision.choice().length());
        text.append(
                Text.printable(
                    Text.format("  %-13s %s  %s", decision.topic(), choice, decision.reason())))
            .append('\n');
      }
    }
    terminal.print(text.append('\n').toString());
    return 0;
  }
}
