package wick.cli;

import java.util.List;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.options.QueryOptions;
import wick.query.Query;
import wick.store.AsOf;

/// `wick bars --url` and `wick ticks --url`. The server writes the result, in the format wanted.
record RemoteQuery(Query query, Arguments arguments, Terminal terminal) {
  void run(Destination destination) {
    AsOf _ = QueryOptions.asOf(arguments, query.zone());
    Request request =
        Request.get(query.bars() == null ? "/api/ticks" : "/api/bars")
            .with(arguments, List.of("table", "as-of", "last"))
            .with(arguments, QueryOptions.SELECTING)
            .with(arguments, QueryOptions.SHAPING)
            .with(arguments, QueryOptions.BARS)
            .with("format", destination.formatName());
    try (Reply reply = ServerFlags.client(arguments, terminal).send(request)) {
      destination.copy(reply, terminal);
    }
  }
}
