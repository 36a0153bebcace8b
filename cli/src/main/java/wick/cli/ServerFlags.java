package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import wick.cli.remote.Client;

/// Finds the server that a command should talk to.
final class ServerFlags {
  private static final String USUAL_URL = "http://127.0.0.1:8086";

  private ServerFlags() {}

  /// The server at `--url`, else at `WICK_URL`, else on this machine. A command that can also work
  /// on a store calls this only if it has `--url`, so that no variable sends a change elsewhere.
  static Client client(Arguments arguments, Terminal terminal) {
    arguments.refuseTogether(Flag.URL, Flag.STORE);
    String url = arguments.has(Flag.URL) ? arguments.text(Flag.URL) : terminal.variable("WICK_URL");
    String token =
        arguments.has(Flag.TOKEN) ? arguments.text(Flag.TOKEN) : terminal.variable("WICK_TOKEN");
    return new Client(
        requireNonNullElse(url, USUAL_URL), token, arguments.value(Flag.TLS_CA, Path::of));
  }
}
