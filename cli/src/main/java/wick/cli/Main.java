package wick.cli;

import java.util.List;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// The program: picks a command, and turns failures into messages and exit statuses.
public final class Main {
  static final int FAILURE = 1;
  static final int BAD_USAGE = 2;

  private static final List<Command> COMMANDS =
      List.of(
          new BarsCommand(),
          new TicksCommand(),
          new InspectCommand(),
          new FetchCommand(),
          new DemoCommand(),
          new GenerateCommand());

  private Main() {}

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
    if (args.isEmpty()) {
      terminal.print(Help.overview(COMMANDS));
      return;
    }
    String name = args.getFirst();
    List<String> rest = args.subList(1, args.size());
    switch (name) {
      case "help", "--help", "-h" ->
          terminal.print(rest.isEmpty() ? Help.overview(COMMANDS) : Help.of(find(rest.getFirst())));
      case "--version" ->
          terminal.print("wick " + Main.class.getPackage().getImplementationVersion() + "\n");
      default -> {
        Command command = find(name);
        Arguments arguments = Arguments.parse(command, rest);
        if (arguments.has(Flag.HELP)) {
          terminal.print(Help.of(command));
        } else {
          command.run(arguments, terminal);
        }
      }
    }
  }

  private static Command find(String name) {
    for (Command command : COMMANDS) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    String nearest =
        Text.nearest(name, COMMANDS.stream().map(Command::name).toList(), 1).getFirst();
    throw new UsageException(
        "there is no command " + Text.quote(name), "try wick " + nearest + ", or see wick --help");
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
