package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.util.ArrayList;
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

/// A command's parsed arguments. Commons CLI does the parsing, since it adds little to start-up.
final class Arguments {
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
      throw new UsageException(
          "wick " + command.words() + " has no flag " + Text.quote(e.getOption()),
          "try " + nearest + ", or " + seeHelp);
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

  void refuseTogether(Flag one, Flag other) {
    if (has(one) && has(other)) {
      throw new UsageException(one + " and " + other + " contradict each other", "give just one");
    }
  }

  boolean has(Flag flag) {
    return line.hasOption(flag.longName());
  }

  /// Each value of a flag that may be repeated.
  List<String> all(Flag flag) {
    String[] values = line.getOptionValues(flag.longName());
    return values == null ? List.of() : List.of(values);
  }

  /// The items of a flag that takes a list with commas, and may be repeated.
  List<String> list(Flag flag) {
    List<String> items = new ArrayList<>();
    for (String value : all(flag)) {
      for (String item : value.split(",", -1)) {
        items.add(item.strip());
      }
    }
    if (items.contains("")) {
      throw new UsageException(
          flag + " has an empty name", "separate the names with single commas");
    }
    return items;
  }

  @Nullable String text(Flag flag) {
    List<String> values = all(flag);
    if (values.size() > 1) {
      throw new UsageException(flag + " is given " + values.size() + " times", "give it once");
    }
    return values.isEmpty() ? null : values.getFirst();
  }

  /// The flag's value as `reader` reads it, or null if the flag is not given.
  <T> @Nullable T value(Flag flag, Function<String, T> reader) {
    String text = text(flag);
    try {
      return text == null ? null : reader.apply(text);
    } catch (UsageException e) {
      throw new UsageException(flag + ": " + e.problem(), e.remedy());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new UsageException(
          flag + " cannot be " + Text.quote(String.valueOf(text)), "see its help: " + flag.help);
    }
  }

  <T> T value(Flag flag, Function<String, T> reader, T otherwise) {
    return requireNonNullElse(value(flag, reader), otherwise);
  }

  /// One of an enum's constants, in any case.
  static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
    return text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
  }

  /// A whole number from `least` to `most`.
  static Function<String, Long> number(long least, long most) {
    return text -> {
      long number = Long.parseLong(text);
      if (number < least || number > most) {
        throw new UsageException(
            text + " is out of range", Text.format("give a number from %,d to %,d", least, most));
      }
      return number;
    };
  }

  Resources resources() {
    Long threads = value(Flag.THREADS, number(1, 1024));
    return threads == null ? Resources.ofMachine() : Resources.ofThreads(threads.intValue());
  }
}
