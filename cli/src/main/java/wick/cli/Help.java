package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import wick.data.Text;

/// The text of `--help`.
final class Help {
  private Help() {}

  static String overview(List<Command> commands) {
    StringBuilder text =
        new StringBuilder(
            "Wick stores market ticks, and turns them into OHLC bars.\n\nUsage: wick COMMAND [FLAG...]\n\n");
    for (Command command : commands) {
      text.append(Text.format("  %-15s%s\n", command.words(), command.summary()));
    }
    return text.append("\nStart with wick demo. For a command's flags, see wick COMMAND --help.\n")
        .toString();
  }

  static String of(Command command) {
    StringBuilder text = new StringBuilder();
    text.append(
        Text.format(
            "%s.\n\nUsage:   wick %s %s\nExample: %s\n",
            command.summary(), command.words(), command.synopsis(), command.example()));
    if (command.synopsis().contains("SOURCE")) {
      text.append(
          "\nA SOURCE is a file, a folder, a glob, - for standard input, or --table NAME.\n");
    }
    String heading = "";
    for (Flag flag : Flag.of(command)) {
      if (!command.groupOf(flag).heading.equals(heading)) {
        heading = command.groupOf(flag).heading;
        text.append('\n').append(heading).append(":\n");
      }
      String usage =
          (flag.shortName() == null ? "" : "-" + flag.shortName() + ", ")
              + flag
              + " "
              + requireNonNullElse(flag.value, "");
      text.append(Text.format("  %-22s %s\n", usage, command.helpOf(flag)));
    }
    return text.toString();
  }
}
