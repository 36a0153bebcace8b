package wick.server.kdb;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Names;
import wick.data.Parallel;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Zone;
import wick.query.Query;
import wick.query.Selection;
import wick.server.gateway.Asker;
import wick.server.gateway.Following;
import wick.server.gateway.Subscriber;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QEncoder;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;
import wick.server.pipeline.PipelineTable;
import wick.sort.Order;
import wick.store.TableForm;
import wick.store.TableName;

/// Sends one table's new rows to one subscriber as calls of `upd`, from a thread of its own.
final class Tap implements Subscriber {
  /// Rows that come together make one message, of about this size at most.
  private static final int MESSAGE_BYTES = 4 << 20;

  private final Client client;
  private final Commons commons;
  private final String name;
  private final TableForm form;
  private final Following following;
  private final Outlet outlet;
  private final List<Outlet.Piece> unsent = new ArrayList<>();
  private final CompletableFuture<Boolean> subscribed = new CompletableFuture<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final Queue<Runnable> afterCatchingUp = new ConcurrentLinkedQueue<>();

  /// The one of those for which the rows are being sent now.
  private @Nullable Runnable due;

  private long unsentBytes;
  private boolean finished;

  /// Applied here and not by the query, so that it can change with no gap or repeat.
  private volatile @Nullable Set<String> symbols;

  /// The columns are those that the table has now, in the order in which publishers send them.
  ///
  /// @param name as the subscriber calls the table
  Tap(Client client, Commons commons, String name, TableName table, TableForm form) {
    this.client = client;
    this.commons = commons;
    this.name = name;
    this.form = form;
    PipelineTable declared = commons.services().pipelines().find(table);
    Schema columns =
        declared == null
            ? form.stored()
            : form.stored()
                .project(
                    declared.schema().published().names().stream()
                        .filter(form.stored()::has)
                        .toList());
    List<String> asked = columns.names().stream().map(form::viewName).toList();
    Query query =
        new Query(
            Selection.ALL, Zone.UTC, List.of(), null, false, asked, Order.TIME, Query.NO_LIMIT);
    this.following = new Following(table, query, false);
    this.outlet = new Outlet(columns, declared, Zone.UTC);
  }

  /// Returns once no later write can be missed. Nothing is sent before [#release].
  void start() {
    Thread.ofPlatform().name("wick-kdb-subscriber").daemon().start(this::follow);
    try {
      var _ = subscribed.join();
    } catch (CompletionException e) {
      throw Parallel.unchecked(e.getCause());
    }
  }

  private void follow() {
    try {
      Asker asker = new Asker(client.caller(), null, () -> finished || client.link().isClosed());
      commons.services().followers().follow(following, asker, this);
    } catch (RuntimeException | Error e) {
      if (!subscribed.completeExceptionally(e)) {
        client.link().cut("its subscription to " + name + " has ended: " + commons.explain(e));
      }
    } finally {
      ended.complete(true);
    }
  }

  Q emptyTable() {
    return outlet.table(List.of(), form.symbol());
  }

  /// @param wanted null for all. A table with no symbols is not filtered.
  void filter(@Nullable Set<String> wanted) {
    symbols = form.symbol() == null ? null : wanted;
  }

  void release() {
    released.complete(true);
  }

  /// Runs a task on this tap's thread, once it has sent all that was written before now.
  void whenCaughtUp(Runnable task) {
    afterCatchingUp.add(task);
  }

  void finish() {
    release();
    whenCaughtUp(() -> finished = true);
  }

  void awaitEnd() {
    var _ = ended.join();
  }

  @Override
  public void ready() {
    subscribed.complete(true);
    var _ = released.join();
  }

  @Override
  public void rows(Batch rows) {
    Batch wanted = filtered(rows);
    if (wanted.rows() > 0) {
      unsent.add(outlet.pack(wanted));
      unsentBytes += unsent.getLast().bytes();
    }
    if (unsentBytes > MESSAGE_BYTES) {
      send();
    }
  }

  private void send() {
    if (!unsent.isEmpty()) {
      Q call = Qs.list(Qs.symbol("upd"), Qs.symbol(name), outlet.table(unsent, null));
      unsent.clear();
      unsentBytes = 0;
      client.link().send(QEncoder.encode(QMessage.Mode.ASYNC, call));
    }
  }

  private Batch filtered(Batch rows) {
    Set<String> wanted = symbols;
    if (wanted == null || rows.rows() == 0) {
      return rows;
    }
    SymbolColumn column = rows.symbols(Names.SYM);
    boolean[] unwantedCodes = new boolean[column.dictionary().size()];
    for (int code = 0; code < unwantedCodes.length; code++) {
      unwantedCodes[code] = !wanted.contains(column.dictionary().text(code));
    }
    boolean[] unwanted = new boolean[rows.rows()];
    for (int row = 0; row < unwanted.length; row++) {
      unwanted[row] = unwantedCodes[column.codes()[row]];
    }
    return rows.without(unwanted);
  }

  /// A tickerplant has no other way to tell of them.
  @Override
  public void changed(Batch rows) {
    rows(rows);
  }

  @Override
  public boolean isInAHurry() {
    due = afterCatchingUp.poll();
    return due != null;
  }

  @Override
  public void pause() {
    send();
    if (due != null) {
      due.run();
      due = null;
    }
  }

  @Override
  public void check() {
    client.renew();
    if (!client.caller().mayRead(following.table().bucket())) {
      throw Client.forbidden("read", following.table());
    }
  }
}
