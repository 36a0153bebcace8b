package wick.server.api;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;
import wick.Table;
import wick.Wick;
import wick.change.LoadOptions;
import wick.change.Outcome;
import wick.data.Limits;
import wick.options.NamedValues;
import wick.options.Parameters;
import wick.options.ReadOptions;
import wick.read.archive.Delivery;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.store.Inbox;

/// `wick load` over HTTP: the files of one request are one load.
public final class LoadRoute {
  private static final int UPLOADS_AT_ONCE = 4;
  private static final String SKIP = "skip-bad-rows";
  private static final List<String> PARAMETERS =
      Stream.of(List.of("table", SKIP), ReadOptions.HINTS, ReadOptions.LOADING)
          .flatMap(List::stream)
          .toList();

  private final Wick wick;
  private final Semaphore uploads = new Semaphore(UPLOADS_AT_ONCE);

  /// A load uses every core and a share of the heap, so those that have arrived take turns.
  private final Semaphore turn = new Semaphore(1, true);

  public LoadRoute(Wick wick) {
    this.wick = wick;
    Inbox.clearAbandoned(wick.store());
  }

  public List<Route> routes() {
    return List.of(new Route("POST", "/api/load", Access.TOKEN, this::serve));
  }

  private void serve(Call call) throws IOException {
    Table table = wick.table(QueryCalls.tableToWrite(call));
    Parameters given = NamedValues.of(call.parameters(), PARAMETERS);
    BadRows rejects = new BadRows();
    LoadOptions options = ReadOptions.load(given, given.isOn(SKIP) ? rejects::keep : null);
    if (!uploads.tryAcquire()) {
      throw new Refusal(Code.UNAVAILABLE, UPLOADS_AT_ONCE + " loads are under way already");
    }
    try (Inbox inbox = new Inbox(wick.store())) {
      Delivery files =
          Upload.receive(
              call.header("Content-Type"), call.streamedBody(Limits.UPLOAD_BYTES), inbox);
      ObjectNode reply = TableRoutes.json(load(table, files, options), wick);
      call.reply(200, reply.putPOJO("rejects", rejects.rows()));
    } finally {
      uploads.release();
    }
  }

  private Outcome load(Table table, Delivery files, LoadOptions options) {
    turn.acquireUninterruptibly();
    try {
      return table.load(files, options);
    } finally {
      turn.release();
    }
  }
}
