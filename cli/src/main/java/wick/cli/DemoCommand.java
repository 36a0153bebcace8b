package wick.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import wick.data.Text;
import wick.data.WickException;

/// `wick demo`
final class DemoCommand implements Command {
  @Override
  public String words() {
    return "demo";
  }

  @Override
  public String synopsis() {
    return "[DIR]";
  }

  @Override
  public String summary() {
    return "Generate sample archives and turn them into daily bars";
  }

  @Override
  public String example() {
    return "wick demo";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.SAMPLE);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> operands = arguments.operands(0, 1);
    Path dir = Path.of(operands.isEmpty() ? "wick-demo" : operands.getFirst());
    Path bars = dir.resolve("ohlc_data.csv");
    // Generating refuses a folder with a user's own archives, and the result deserves the same.
    if (Files.exists(bars) && !Files.exists(dir.resolve("Data.toml"))) {
      throw new WickException(
          bars + " is already there, and the demo did not write it", "name another folder");
    }
    Path archives = GenerateCommand.generate(dir, arguments, terminal);
    long start = System.nanoTime();
    show(terminal, new BarsCommand(), archives.toString(), "--every", "1d", "-o", bars.toString());
    terminal.print(
        Text.format(
            "Wrote the daily bars in %.2f s. The first few:\n", (System.nanoTime() - start) / 1e9));
    show(terminal, new TicksCommand(), bars.toString(), "--limit", "5", "--format", "table");
    String folder = quoted(archives.toString());
    terminal.print(
        "\nTry next:\n"
            + ("  wick bars " + folder + " --every 1d --tz America/New_York --offset 17h\n")
            + ("  wick bars " + folder + " --every 1h --price mid --sym EUU/UDD -o hours.parquet\n")
            + ("  wick ticks " + folder + " --from 2020-03-02 --order time --limit 10\n")
            + ("  wick inspect "
                + quoted(archives.resolve("EUUUDD-2020-01.zip").toString())
                + "\n"));
  }

  /// Prints a command line, and runs it.
  private static void show(Terminal terminal, Command command, String... args) {
    terminal.print(
        "\n$ wick "
            + command.words()
            + " "
            + Stream.of(args).map(DemoCommand::quoted).collect(joining(" "))
            + "\n");
    command.run(Arguments.parse(command, List.of(args)), terminal);
  }

  /// A word as a shell must be given it.
  private static String quoted(String word) {
    return Text.printable(
        word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'");
  }
}
