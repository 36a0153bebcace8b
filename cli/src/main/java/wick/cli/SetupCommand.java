package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import wick.Wick;
import wick.data.Text;
import wick.server.auth.Accounts;
import wick.server.auth.Setup;
import wick.store.TableName;

/// `wick setup`
final class SetupCommand implements Command {
  @Override
  public String words() {
    return "setup";
  }

  @Override
  public String synopsis() {
    return "[--org NAME] [--bucket NAME]";
  }

  @Override
  public String summary() {
    return "Make the server's organisation, first bucket and operator's token";
  }

  @Override
  public String example() {
    return "wick setup --org test --bucket marketdata";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.STORE, Flag.Group.SETUP);
  }

  @Override
  public List<Flag> moreFlags() {
    return List.of(Flag.USER, Flag.RETENTION);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> _ = arguments.operands(0, 0);
    String password = arguments.text(Flag.PASSWORD);
    Setup setup =
        new Setup(
            requireNonNullElse(arguments.text(Flag.USER), "admin"),
            password != null ? password : terminal.variable("WICK_PASSWORD"),
            requireNonNullElse(arguments.text(Flag.ORG), "wick"),
            requireNonNullElse(arguments.text(Flag.BUCKET), TableName.DEFAULT_BUCKET),
            arguments.value(Flag.RETENTION, Retention::parse),
            arguments.text(Flag.ADMIN_TOKEN));
    try (Wick wick = StoreFlags.open(arguments);
        Accounts accounts = new Accounts(wick)) {
      Setup.Done done = accounts.setUp(setup);
      if (!arguments.has(Flag.QUIET)) {
        terminal.note(
            Text.format(
                "Set up the organisation %s and the bucket %s. The operator's token is shown only now:",
                setup.organisation(), setup.bucket()));
      }
      terminal.print(done.operator().secret() + "\n");
    }
  }
}
