package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.options.QueryOptions;
import wick.query.Query;
import wick.server.api.QueryRoutes;
import wick.store.AsOf;

/// `wick bars --url` and `wick ticks --url`. The server writes the result, in the format wanted.
record RemoteQuery(Query query, Arguments arguments, Terminal terminal) {
  void run(Destination destination) {
    AsOf _ = QueryOptions.asOf(arguments, query.zone());
    Request request =
        request(query.bars() == null ? "/api/ticks" : "/api/bars", arguments)
            .with("format", destination.formatName());
    Client client = ServerFlags.client(arguments, terminal);
    try (Reply reply = client.send(request)) {
      String notes = reply.header(QueryRoutes.NOTES_HEADER);
      if (notes != null && !arguments.has(Flag.QUIET)) {
        for (String note : notes.split(",", -1)) {
          terminal.note(URLDecoder.decode(note, UTF_8));
        }
      }
      destination.copy(reply, terminal);
    }
    // What was read is known only after the rows, where a reply has no room for it.
    if (arguments.has(Flag.EXPLAIN)) {
      terminal.note(client.json(request.with("explain", "true")).path("explanation").asString());
    }
  }

  /// With each flag that is part of the query as a parameter.
  static Request request(String path, Arguments arguments) {
    return Request.get(path)
        .with(arguments, List.of("table", "as-of", "last"))
        .with(arguments, QueryOptions.SELECTING)
        .with(arguments, QueryOptions.SHAPING)
        .with(arguments, QueryOptions.BARS);
  }
}
