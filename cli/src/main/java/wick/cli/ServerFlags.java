package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import wick.cli.remote.Client;
import wick.data.UsageException;

/// Finds the server that a command should talk to.
final class ServerFlags {
  private static final String USUAL_URL = "http://127.0.0.1:8086";

  private ServerFlags() {}

  /// For a command that can also work on a store. No variable makes it use a server instead.
  static boolean nameAServer(Arguments arguments) {
    for (Flag flag : List.of(Flag.TOKEN, Flag.TLS_CA)) {
      if (arguments.has(flag) && !arguments.has(Flag.URL)) {
        throw new UsageException(flag + " is for a server, and none is named", "give --url too");
      }
    }
    return arguments.has(Flag.URL);
  }

  /// The server at `--url`, else at `WICK_URL`, else on this machine.
  static Client client(Arguments arguments, Terminal terminal) {
    arguments.refuseTogether(Flag.URL, Flag.STORE);
    String url = arguments.has(Flag.URL) ? arguments.text(Flag.URL) : terminal.variable("WICK_URL");
    String token =
        arguments.has(Flag.TOKEN) ? arguments.text(Flag.TOKEN) : terminal.variable("WICK_TOKEN");
    Client client =
        new Client(
            requireNonNullElse(url, USUAL_URL), token, arguments.value(Flag.TLS_CA, Path::of));
    return arguments.has(Flag.QUIET) ? client : client.telling(terminal::note);
  }
}
