package wick.server.kdb;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.data.UsageException;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.kdb.text.QText;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QEncoder;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;
import wick.server.pipeline.Pipeline;
import wick.server.pipeline.Rollovers;
import wick.store.TableDefinition;
import wick.store.TableName;

/// One connection's subscriptions.
final class Taps implements AutoCloseable {
  private final Client client;
  private final Commons commons;
  private final Map<TableName, Tap> taps = new ConcurrentHashMap<>();
  private final Rollovers.Witness witness = this::endDay;

  /// Those that send nothing until their subscriber has had its reply.
  private final List<Tap> fresh = new ArrayList<>();

  Taps(Client client, Commons commons) {
    this.client = client;
    this.commons = commons;
  }

  /// `.u.sub`. The empty symbol means all of the pipeline's tables that the token may read, or all
  /// symbols.
  Q subscribe(Q table, Q symbols) {
    String name = Client.name(table);
    List<Q> listed = Qs.text(symbols) == null ? Qs.items(symbols) : null;
    Set<String> wanted =
        requireNonNullElse(listed, List.of(symbols)).stream().map(Client::name).collect(toSet());
    Set<String> filter = wanted.equals(Set.of("")) ? null : wanted;
    if (!name.isEmpty()) {
      return subscribe(name, client.table(name), filter);
    }
    List<Q> pairs = new ArrayList<>();
    client
        .ownTables()
        .forEach((each, stored) -> {
          if (client.caller().mayRead(stored.bucket())
              && commons.services().live().definition(stored) != null) {
            pairs.add(subscribe(each, stored, filter));
          }
        });
    if (pairs.isEmpty()) {
      throw new UsageException(
          "this port's pipeline has no table that this token may read", "name a table");
    }
    return new Q.Mixed(pairs);
  }

  private Q subscribe(String name, TableName table, @Nullable Set<String> filter) {
    if (!client.caller().mayRead(table.bucket())) {
      throw Client.forbidden("read", table);
    }
    Tap tap = taps.get(table);
    if (tap == null) {
      TableDefinition definition = commons.services().live().definition(table);
      if (definition == null) {
        // A tickerplant's error is just the name.
        throw new Refusal(Code.NOT_FOUND, name);
      }
      tap = new Tap(client, commons, name, table, definition.form());
      tap.start();
      taps.put(table, tap);
      fresh.add(tap);
      commons.services().rollovers().tell(witness);
    }
    tap.filter(filter);
    return Qs.list(Qs.symbol(name), tap.emptyTable());
  }

  /// `` .u `i`L ``, with which kdb+tick's RDB asks what to replay. A null count says nothing.
  static Q logToReplay(Q names) {
    List<Q> items = Qs.items(names);
    if (items == null || !items.stream().map(Client::name).toList().equals(List.of("i", "L"))) {
      throw new UsageException("of .u, only `i`L can be read", QText.SUPPORTED);
    }
    return Qs.list(Qs.atom(QKind.LONG, LongColumn.NULL), Qs.symbol(""));
  }

  /// Lets the new subscriptions send.
  void release() {
    fresh.forEach(Tap::release);
    fresh.clear();
  }

  /// Sends one `.u.end`, after the earlier rows of all the pipeline's tables.
  private void endDay(Pipeline pipeline, LocalDate day) {
    List<Tap> ending =
        commons.services().pipelines().tablesOf(pipeline).stream()
            .flatMap(table -> Stream.ofNullable(taps.get(table.name())))
            .toList();
    Q end = Qs.list(Qs.symbol(".u.end"), Qs.atom(QKind.DATE, day.toEpochDay() - QKind.EPOCH_DAY));
    AtomicInteger behind = new AtomicInteger(ending.size());
    for (Tap tap : ending) {
      tap.whenCaughtUp(() -> {
        if (behind.decrementAndGet() == 0) {
          client.link().send(QEncoder.encode(QMessage.Mode.ASYNC, end));
        }
      });
    }
  }

  /// Each sends what has been written so far, if the client is still there.
  @Override
  public void close() {
    commons.services().rollovers().stopTelling(witness);
    taps.values().forEach(Tap::finish);
    taps.values().forEach(Tap::awaitEnd);
  }
}
