package wick.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import wick.cli.remote.Events;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.data.Text;

/// `--follow`: prints a table's rows as a server gets them.
record Follower(Arguments arguments, Terminal terminal) {
  /// The server sends something every ten seconds, except while it works out the history.
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

  /// Returns only when `--limit` is reached.
  void run() {
    for (Flag flag : List.of(Flag.STORE, Flag.AS_OF, Flag.EXPLAIN, Flag.OUTPUT)) {
      arguments.refuseTogether(Flag.FOLLOW, flag);
    }
    Request request =
        RemoteQuery.request("/api/live", arguments)
            .with(arguments, List.of("closed-only"))
            .with("format", requireNonNullElse(arguments.text(Flag.FORMAT), "csv"))
            .impatientAfter(LONGEST_SILENCE);
    try (Reply reply = ServerFlags.client(arguments, terminal).send(request)) {
      Events events = new Events(reply);
      for (Events.Event event = events.next();
          !event.name().equals("done");
          event = events.next()) {
        handle(event);
      }
    }
  }

  private void handle(Events.Event event) {
    switch (event.name()) {
      case "columns", "rows", "changed" ->
          terminal.print(
              event.lines().stream().map(Text::printable).collect(joining("\n", "", "\n")));
      case "ready" -> {
        if (!arguments.has(Flag.QUIET)) {
          terminal.note(
              "Following "
                  + arguments.text(Flag.TABLE)
                  + (event.saysTableIsMissing() ? ", which does not exist yet" : "")
                  + ". Stop with Ctrl-C.");
        }
      }
      case "dropped" -> throw event.failure();
      default -> {
        // A later server may have more to say.
      }
    }
  }
}
