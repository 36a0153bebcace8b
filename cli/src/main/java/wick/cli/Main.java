package wick.cli;

import java.util.ArrayList;
import java.util.List;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// The program: picks a command, and turns failures into messages and exit statuses.
public final class Main {
  static final int FAILURE = 1;
  static final int BAD_USAGE = 2;

  private static final List<String> HELP_WORDS = List.of("help", "--help", "-h");
  private static final List<Command> COMMANDS = commands();

  private Main() {}

  private static List<Command> commands() {
    List<Command> commands =
        new ArrayList<>(
            List.of(
                new BarsCommand(),
                new TicksCommand(),
                new FluxCommand(),
                new InspectCommand(),
                new LoadCommand(),
                new FetchCommand()));
    commands.addAll(List.of(TableCommand.values()));
    commands.addAll(List.of(new ServeCommand(), new SetupCommand()));
    commands.addAll(List.of(TokenCommand.values()));
    commands.addAll(List.of(BucketCommand.values()));
    commands.addAll(List.of(TaskCommand.values()));
    commands.addAll(List.of(new PublishCommand(), new PipelineCommand()));
    commands.addAll(List.of(new BackupCommand(), new DemoCommand(), new GenerateCommand()));
    return commands;
  }

  public static void main(String[] args) {
    int status = run(List.of(args), Terminal.ofProcess());
    // Returning is quicker, since exit first looks for a logger.
    if (status != 0) {
      System.exit(status);
    }
  }

  static int run(List<String> args, Terminal terminal) {
    try {
      dispatch(args, terminal);
      return 0;
    } catch (RuntimeException | Error e) {
      terminal.fail(explain(e));
      if (args.contains("--" + Flag.DEBUG.longName())) {
        terminal.trace(e);
      }
      return e instanceof UsageException ? BAD_USAGE : FAILURE;
    }
  }

  private static void dispatch(List<String> args, Terminal terminal) {
    boolean wantsHelp = !args.isEmpty() && HELP_WORDS.contains(args.getFirst());
    List<String> typed = speltOut(wantsHelp ? args.subList(1, args.size()) : args);
    List<Command> family = familyOf(typed);
    if (typed.equals(List.of("--version"))) {
      terminal.print("wick " + Main.class.getPackage().getImplementationVersion() + "\n");
    } else if (typed.isEmpty()) {
      terminal.print(Help.overview(COMMANDS));
    } else if (!family.isEmpty() && (typed.size() == 1 || HELP_WORDS.contains(typed.get(1)))) {
      terminal.print(Help.overview(family));
    } else {
      int words = family.isEmpty() ? 1 : 2;
      Command command = find(String.join(" ", typed.subList(0, words)));
      Arguments arguments = Arguments.parse(command, typed.subList(words, typed.size()));
      if (wantsHelp || arguments.has(Flag.HELP)) {
        terminal.print(Help.of(command));
      } else {
        command.run(arguments, terminal);
      }
    }
  }

  /// `wick token --write b` is short for `wick token create --write b`.
  private static List<String> speltOut(List<String> typed) {
    List<String> words = new ArrayList<>(typed);
    if (typed.size() > 1
        && typed.getFirst().equals("token")
        && typed.get(1).startsWith("--")
        && !HELP_WORDS.contains(typed.get(1))) {
      words.add(1, "create");
    }
    return words;
  }

  /// The commands of two words that start with the first word typed.
  private static List<Command> familyOf(List<String> typed) {
    List<Command> family = new ArrayList<>();
    for (Command command : COMMANDS) {
      if (!typed.isEmpty() && command.words().startsWith(typed.getFirst() + " ")) {
        family.add(command);
      }
    }
    return family;
  }

  private static Command find(String words) {
    for (Command command : COMMANDS) {
      if (command.words().equals(words)) {
        return command;
      }
    }
    String nearest =
        Text.nearest(words, COMMANDS.stream().map(Command::words).toList(), 1).getFirst();
    throw new UsageException(
        "there is no command " + Text.quote(words), "try wick " + nearest + ", or see wick --help");
  }

  private static WickException explain(Throwable failure) {
    return switch (failure) {
      case WickException e -> e;
      case OutOfMemoryError _ ->
          new WickException(
              "there is not enough memory",
              "allow more, as in WICK_JAVA_OPTS=-Xmx8g, or use fewer --threads");
      default ->
          new WickException(
              "an unexpected failure: " + failure,
              "run it again with --debug, and report what that prints");
    };
  }
}
