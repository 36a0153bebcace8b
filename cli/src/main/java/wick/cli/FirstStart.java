package wick.cli;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;
import wick.server.auth.Accounts;
import wick.server.auth.Setup;

/// Sets a new store up from the variables that InfluxDB's Docker image reads.
final class FirstStart {
  private static final String PREFIX = "DOCKER_INFLUXDB_INIT_";

  private final Terminal terminal;

  private FirstStart(Terminal terminal) {
    this.terminal = terminal;
  }

  static void setUpIfAsked(Wick wick, Terminal terminal) {
    String mode = terminal.variable(PREFIX + "MODE");
    if (mode == null) {
      return;
    }
    if (!mode.equals("setup")) {
      throw new UsageException(
          PREFIX + "MODE cannot be " + Text.quote(mode), "set it to setup, or unset it");
    }
    try (Accounts accounts = new Accounts(wick)) {
      if (!accounts.isSetUp()) {
        Setup setup = new FirstStart(terminal).read();
        Setup.Done _ = accounts.setUp(setup);
        String hint = setup.token() == null ? "; wick token --operator makes a token" : "";
        System.getLogger("wick").log(Level.INFO, "set up for " + setup + hint);
      }
    }
  }

  private Setup read() {
    String retention = optional("RETENTION");
    return new Setup(
        required("USERNAME"),
        optional("PASSWORD"),
        required("ORG"),
        required("BUCKET"),
        retention == null ? null : Retention.parse(retention),
        optional("ADMIN_TOKEN"));
  }

  private String required(String name) {
    String value = optional(name);
    if (value == null) {
      throw new UsageException(
          PREFIX + "MODE is setup, but " + PREFIX + name + " is not set", "set it");
    }
    return value;
  }

  /// With `_FILE` after its name, a variable names a file that holds the value: a Docker secret.
  private @Nullable String optional(String name) {
    String file = terminal.variable(PREFIX + name + "_FILE");
    try {
      return file == null
          ? terminal.variable(PREFIX + name)
          : Files.readString(Path.of(file)).strip();
    } catch (IOException e) {
      throw WickException.io("cannot read " + file, e, "check " + PREFIX + name + "_FILE");
    }
  }
}
