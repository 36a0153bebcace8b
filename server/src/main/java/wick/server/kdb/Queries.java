package wick.server.kdb;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import wick.data.InOrder;
import wick.data.Rows;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.server.gateway.Asker;
import wick.server.gateway.Gateway;
import wick.server.gateway.Served;
import wick.server.kdb.text.QText;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QEncoder;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;
import wick.server.pipeline.PipelineTable;

/// One connection's calls of getTicks and getStats.
final class Queries {
  private static final String QUERY_ID = "queryId";

  /// Looking whether the client has left takes a millisecond.
  private static final long LOOK_EVERY_NANOS = Times.SECOND / 2;

  private final Client client;
  private final Commons commons;

  Queries(Client client, Commons commons) {
    this.client = client;
    this.commons = commons;
  }

  /// The result of a sync call. That of an async one, or its failure, goes to the client's
  /// `.refinery.gw.result`.
  Q answer(String function, Q dictionary, boolean sync, Room.Share room) {
    if (sync) {
      return table(function, dictionary, room);
    }
    Q result = Qs.list();
    String error = "";
    try {
      result = table(function, dictionary, room);
    } catch (RuntimeException e) {
      error = commons.explain(e);
    }
    Q report =
        new Q.Dict(
            Qs.symbols(List.of(QUERY_ID, "success", "result", "error")),
            Qs.list(
                queryId(dictionary),
                Qs.atom(QKind.BOOLEAN, error.isEmpty() ? 1 : 0),
                result,
                Qs.string(error)));
    client
        .link()
        .send(
            QEncoder.encode(
                QMessage.Mode.ASYNC, Qs.list(Qs.symbol(".refinery.gw.result"), report)));
    return Q.Primitive.NOTHING;
  }

  private static Q queryId(Q dictionary) {
    try {
      Q own = KeyValues.entries(dictionary).get(QUERY_ID);
      return own != null ? own : Qs.guid(UUID.randomUUID());
    } catch (UsageException _) {
      return Qs.guid(UUID.randomUUID());
    }
  }

  /// A message starts with its length, so the whole table is gathered before any is sent.
  private Q table(String function, Q dictionary, Room.Share room) {
    Map<String, Q> entries = KeyValues.entries(dictionary);
    entries.remove(QUERY_ID);
    Map<String, ?> keys = KeyValues.plain(entries);
    Asker asker = new Asker(client.caller(), null, hasLeft());
    Gateway gateway = commons.services().gateway();
    try (Served served =
        switch (function) {
          case "getTicks" -> gateway.getTicks(keys, asker);
          case "getStats" -> gateway.getStats(keys, asker);
          default -> throw noSuchFunction(function);
        }) {
      // A statistic may have the name of a column, and yet another type.
      PipelineTable declared =
          function.equals("getTicks") ? commons.services().pipelines().find(served.table()) : null;
      Rows rows = served.rows();
      Outlet outlet = new Outlet(rows.schema(), declared, served.zone());
      List<Outlet.Piece> pieces = new ArrayList<>();
      try (InOrder<Outlet.Piece> packed = InOrder.map(rows, served.threads(), outlet::pack)) {
        for (Outlet.Piece piece = packed.next(); piece != null; piece = packed.next()) {
          room.grow(piece.bytes());
          pieces.add(piece);
        }
      }
      return outlet.table(pieces, null);
    }
  }

  private BooleanSupplier hasLeft() {
    AtomicLong lookedAt = new AtomicLong(System.nanoTime());
    return () -> {
      long last = lookedAt.get();
      long now = System.nanoTime();
      if (now - last > LOOK_EVERY_NANOS
          && lookedAt.compareAndSet(last, now)
          && client.link().hasLeft()) {
        client.link().close();
      }
      return client.link().isClosed();
    };
  }

  static UsageException noSuchFunction(String name) {
    return new UsageException("there is no function " + Text.quote(name), QText.SUPPORTED);
  }
}
