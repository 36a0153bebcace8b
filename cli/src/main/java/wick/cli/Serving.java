package wick.cli;

import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.data.Text;
import wick.data.UsageException;
import wick.options.Values;
import wick.server.Options;
import wick.server.Server;
import wick.server.http.Tls;

/// Runs a server until it is told to stop.
final class Serving {
  private static final long USUAL_PORT = 8086;

  private Serving() {}

  static void run(Arguments arguments, Terminal terminal) {
    Options options = options(arguments);
    System.Logger log = System.getLogger("wick");
    try (ServerLog _ = new ServerLog(terminal, arguments.has(Flag.QUIET));
        StopSignal stop = new StopSignal();
        Wick wick = StoreFlags.open(arguments)) {
      if (arguments.has(Flag.REPAIR_JOURNAL)) {
        wick.repairJournal().forEach(note -> log.log(Level.WARNING, note));
      }
      FirstStart.setUpIfAsked(wick, terminal);
      try (Server server = Server.start(wick, options)) {
        if (options.tls() == null && !options.address().getAddress().isLoopbackAddress()) {
          log.log(Level.WARNING, "without --tls-cert, tokens cross the network as plain text");
        }
        if (!server.accounts().isSetUp()) {
          terminal.note(
              "The store is not set up. Run wick setup, or POST /api/v2/setup with the one-time code "
                  + server.setupCode());
        }
        log.log(Level.INFO, "serving the store " + wick.store().folder());
        terminal.print("Listening on " + server.url() + "\n");
        stop.await();
        log.log(Level.INFO, "stopping");
      }
      log.log(Level.INFO, "stopped");
    }
  }

  private static Options options(Arguments arguments) {
    long port = arguments.value(Flag.PORT, Values.number(0, 65_535), USUAL_PORT);
    InetAddress host = arguments.value(Flag.BIND, Serving::address, address("127.0.0.1"));
    return new Options(
        new InetSocketAddress(host, (int) port),
        tls(arguments),
        arguments.value(Flag.CONFIG, Path::of));
  }

  private static InetAddress address(String text) {
    try {
      return InetAddress.getByName(text);
    } catch (UnknownHostException _) {
      throw new UsageException(
          Text.quote(text) + " is not an address",
          "give one of this machine's, or 0.0.0.0 for all");
    }
  }

  private static @Nullable SSLContext tls(Arguments arguments) {
    Path certificate = arguments.value(Flag.TLS_CERT, Path::of);
    Path key = arguments.value(Flag.TLS_KEY, Path::of);
    if ((certificate == null) != (key == null)) {
      throw new UsageException("--tls-cert and --tls-key go together", "give both");
    }
    return certificate == null || key == null ? null : Tls.context(certificate, key);
  }
}
