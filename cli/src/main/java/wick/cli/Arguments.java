package wick.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;
import wick.data.Resources;
import wick.data.Text;
import wick.data.UsageException;
import wick.options.Parameters;
import wick.options.Values;

/// A command's parsed arguments. Commons CLI does the parsing, since it adds little to start-up.
final class Arguments implements Parameters {
  private final Command command;
  private final CommandLine line;

  private Arguments(Command command, CommandLine line) {
    this.command = command;
    this.line = line;
  }

  static Arguments parse(Command command, List<String> args) {
    List<Flag> flags = Flag.of(command);
    Options options = new Options();
    for (Flag flag : flags) {
      options.addOption(
          new Option(flag.shortName(), flag.longName(), flag.value != null, flag.help));
    }
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    String seeHelp = "see wick " + command.words() + " --help";
    try {
      return new Arguments(command, parser.parse(options, args.toArray(String[]::new)));
    } catch (UnrecognizedOptionException e) {
      String typed = e.getOption().split("=", 2)[0];
      String nearest =
          Text.nearest(typed, flags.stream().map(Flag::toString).toList(), 1).getFirst();
      boolean isAnotherCommands =
          Arrays.stream(Flag.values()).anyMatch(flag -> flag.toString().equals(typed));
      throw new UsageException(
          "wick " + command.words() + " has no flag " + Text.quote(e.getOption()),
          (isAnotherCommands ? "leave it out" : "try " + nearest) + ", or " + seeHelp);
    } catch (MissingArgumentException e) {
      throw new UsageException("--" + e.getOption().getLongOpt() + " needs a value", seeHelp);
    } catch (ParseException e) {
      throw new UsageException(String.valueOf(e.getMessage()), seeHelp);
    }
  }

  /// The arguments that are not flags, of which there must be from `least` to `most`.
  List<String> operands(int least, int most) {
    List<String> operands = line.getArgList();
    if (operands.size() < least || operands.size() > most) {
      throw misuse("the usage is wick " + command.words() + " " + command.synopsis());
    }
    return operands;
  }

  /// An error whose remedy is the command's example.
  UsageException misuse(String problem) {
    return new UsageException(problem, "try " + command.example());
  }

  @Override
  public List<String> all(String name) {
    String[] values = line.getOptionValues(name);
    return values == null ? List.of() : List.of(values);
  }

  @Override
  public boolean isOn(String name) {
    return line.hasOption(name);
  }

  @Override
  public String spell(String name) {
    return "--" + name;
  }

  @Override
  public String remedy(String name, String expected) {
    return "see its help: " + Flag.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_')).help;
  }

  void refuseTogether(Flag one, Flag other) {
    refuseTogether(one.longName(), other.longName());
  }

  boolean has(Flag flag) {
    return isOn(flag.longName());
  }

  List<String> all(Flag flag) {
    return all(flag.longName());
  }

  List<String> list(Flag flag) {
    return list(flag.longName());
  }

  @Nullable String text(Flag flag) {
    return text(flag.longName());
  }

  <T> @Nullable T value(Flag flag, Function<String, T> reader) {
    return value(flag.longName(), reader);
  }

  <T> T value(Flag flag, Function<String, T> reader, T otherwise) {
    return value(flag.longName(), reader, otherwise);
  }

  Resources resources() {
    Long threads = value(Flag.THREADS, Values.number(1, 1024));
    return threads == null ? Resources.ofMachine() : Resources.ofThreads(threads.intValue());
  }
}
