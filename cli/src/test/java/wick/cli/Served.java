package wick.cli;

import java.nio.file.Path;
import wick.Wick;
import wick.cli.remote.Client;
import wick.server.Options;
import wick.server.Server;
import wick.server.auth.Setup;

/// A store with a server on it, within this process.
record Served(Wick wick, Server server) implements AutoCloseable {
  static final String TOKEN = "the-operators-token";

  static Served start(Path store, Options options) {
    Wick wick = Wick.open(store);
    Server server = Server.start(wick, options);
    server.accounts().setUp(new Setup("admin", null, "test", "marketdata", null, TOKEN));
    return new Served(wick, server);
  }

  /// What makes a command work on this server.
  String flags() {
    return "--url " + server.url() + " --token " + TOKEN;
  }

  Client client() {
    return new Client(server.url().toString(), TOKEN, null);
  }

  @Override
  public void close() {
    try (wick) {
      server.close();
    }
  }
}
