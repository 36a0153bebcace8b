package wick.server.kdb;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLException;
import wick.data.Text;
import wick.data.UsageException;
import wick.server.auth.Caller;
import wick.server.kdb.text.Phrase;
import wick.server.kdb.text.QText;
import wick.server.kdb.wire.MalformedException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QEncoder;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;
import wick.server.kdb.wire.SymbolCache;
import wick.server.pipeline.Port;

/// One client's messages, in order: one response for each that is sync, and none for the others.
final class Session {
  /// Of any call but `upd` in a list.
  static final int MOST_CALL_BYTES = 1 << 20;

  /// Smaller messages take none of the shared room.
  private static final int SMALL_BYTES = 256 << 10;

  /// Past this, a connection forgets the symbols that it has seen.
  private static final long MOST_SYMBOL_BYTES = 8 << 20;

  private static final Set<String> UPDATES = Set.of("upd", ".u.upd");

  private final Link link;
  private final Commons commons;
  private final Client client;
  private final Publisher publisher;
  private final Taps taps;
  private final Queries queries;
  private SymbolCache symbols = new SymbolCache();

  private Session(Client client, Commons commons) {
    this.link = client.link();
    this.commons = commons;
    this.client = client;
    this.publisher = new Publisher(client, commons);
    this.taps = new Taps(client, commons);
    this.queries = new Queries(client, commons);
  }

  /// Returns when the connection has ended, and the rows that it sent are stored.
  static void run(Link link, Port port, Commons commons) {
    try {
      Caller caller = Handshake.accept(link, commons.services().accounts());
      if (caller != null) {
        new Session(new Client(link, port, caller, commons), commons).serve();
      }
    } catch (MalformedException | EOFException | SSLException e) {
      link.cut(requireNonNullElse(e.getMessage(), "the stream ends early"));
    } catch (IOException _) {
      // The client has left, or the link was cut with a reason.
    } catch (RuntimeException | OutOfMemoryError e) {
      link.cut(commons.explain(e));
    }
  }

  private void serve() throws IOException {
    link.greeted(publisher::flush);
    try (taps;
        publisher) {
      for (QMessage message = QMessage.start(link.in());
          message != null;
          message = QMessage.start(link.in())) {
        handle(message);
        if (client.tokenHasEnded()) {
          link.cut("its token has ended");
          return;
        }
        if (symbols.bytesHeld() > MOST_SYMBOL_BYTES) {
          publisher.flush();
          symbols = new SymbolCache();
        }
      }
    }
  }

  private void handle(QMessage message) throws IOException {
    try (Room.Share request = commons.messages().share();
        Room.Share reply = commons.replies().share()) {
      if (message.size() > SMALL_BYTES && message.size() <= QMessage.MOST_BYTES) {
        publisher.flush();
        request.await(message.size());
      }
      Q result;
      try {
        result = run(phrase(read(message), message), message, reply);
      } catch (MalformedException e) {
        throw e;
      } catch (RuntimeException | OutOfMemoryError e) {
        if (message.mode() != QMessage.Mode.SYNC) {
          client.reject(message, e);
          return;
        }
        publisher.flush();
        result = new Q.Failure(commons.explain(e));
      }
      if (message.mode() == QMessage.Mode.SYNC) {
        link.send(QEncoder.encode(QMessage.Mode.RESPONSE, result));
      }
    } finally {
      taps.release();
    }
  }

  private Q read(QMessage message) throws IOException {
    link.setWithinMessage(true);
    try {
      return message.read(link.in(), symbols);
    } catch (OutOfMemoryError _) {
      // There is no telling how much of the message is still to come.
      throw new EOFException("the server has no memory for its message");
    } finally {
      link.setWithinMessage(false);
    }
  }

  /// A call is q text, or a list of a function's name and its arguments.
  private Phrase phrase(Q value, QMessage message) {
    List<Q> items = value instanceof Q.Chars ? null : Qs.items(value);
    String name = items == null || items.isEmpty() ? null : Qs.text(items.getFirst());
    if (message.size() > MOST_CALL_BYTES && (name == null || !UPDATES.contains(name))) {
      throw new UsageException(
          "the call has over 1 MiB", "send rows as (`upd;`table;data), or ask for less at a time");
    }
    if (items != null && name != null) {
      return new Phrase.Call(name, items.subList(1, items.size()));
    }
    String source = value.equals(Q.Primitive.NOTHING) ? "" : Qs.text(value);
    if (source == null) {
      throw new UsageException("the message names no function", QText.SUPPORTED);
    }
    return QText.parse(source, commons.services().clock().instant());
  }

  private Q run(Phrase phrase, QMessage message, Room.Share reply) {
    if (message.mode() != QMessage.Mode.SYNC
        && phrase instanceof Phrase.Call call
        && UPDATES.contains(call.name())) {
      List<Q> given = arguments(call, "table", "data");
      publisher.enqueue(given.getFirst(), given.getLast(), symbols.dictionary(), message);
      return Q.Primitive.NOTHING;
    }
    publisher.flush();
    client.renew();
    boolean sync = message.mode() == QMessage.Mode.SYNC;
    return switch (phrase) {
      case Phrase.Barrier _ -> Q.Primitive.NOTHING;
      case Phrase.Call call -> call(call, sync, reply);
      case Phrase.Several(List<Phrase.Call> calls) ->
          new Q.Mixed(calls.stream().map(call -> call(call, sync, reply)).toList());
    };
  }

  private Q call(Phrase.Call call, boolean sync, Room.Share reply) {
    return switch (call.name()) {
      case "upd", ".u.upd" -> {
        List<Q> given = arguments(call, "table", "data");
        publisher.write(given.getFirst(), given.getLast(), symbols.dictionary());
        yield Q.Primitive.NOTHING;
      }
      case ".u.sub" -> {
        List<Q> given = arguments(call, "table", "symbols");
        yield taps.subscribe(given.getFirst(), given.getLast());
      }
      case ".u" -> Taps.logToReplay(arguments(call, "`i`L").getFirst());
      case "getTicks", "getStats" ->
          queries.answer(call.name(), arguments(call, "dictionary").getFirst(), sync, reply);
      case ".gwClient.query.sync" -> {
        List<Q> given = arguments(call, "function", "dictionary");
        yield queries.answer(Client.name(given.getFirst()), given.getLast(), sync, reply);
      }
      default -> throw Queries.noSuchFunction(call.name());
    };
  }

  private static List<Q> arguments(Phrase.Call call, String... names) {
    if (call.arguments().size() != names.length) {
      throw new UsageException(
          call.name() + " is given " + Text.count(call.arguments().size(), "argument"),
          "call " + call.name() + "[" + String.join(";", names) + "]");
    }
    return call.arguments();
  }
}
