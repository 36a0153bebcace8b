package wick.live;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import wick.data.Resources;
import wick.data.Text;
import wick.data.WickException;
import wick.journal.Entry;
import wick.journal.Journal;
import wick.store.Backlog;
import wick.store.Scribe;
import wick.store.Snapshot;
import wick.store.Standing;
import wick.store.Store;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;
import wick.store.Version;

/// One table with the writes that are still in the journal. Any thread may use it.
///
/// It settles only what has come since it was last read, and starts afresh after each commit.
final class Tail {
  private final Store store;
  private final Journal journal;
  private final TableName name;
  private final Resources resources;
  private final List<Subscription> subscribers = new CopyOnWriteArrayList<>();

  private @Nullable Standing base;

  /// Null while there is no table, or nothing has been added to `base`.
  private volatile @Nullable Draft draft;

  private @Nullable Snapshot view;

  Tail(Store store, Journal journal, TableName name, Resources resources) {
    this.store = store;
    this.journal = journal;
    this.name = name;
    this.resources = resources;
  }

  /// The table with every write that has been acknowledged, or null if there is none.
  @Nullable Snapshot read() {
    List<Entry> entries = journal.entries(name, 0);
    Standing now = store.standing(name);
    if (Entry.after(entries, now.position()).isEmpty()) {
      return now.table();
    }
    synchronized (this) {
      advance(entries);
      if (view == null && draft != null) {
        view = snapshot(draft, draft.files());
      }
      return view != null ? view : requireNonNull(base).table();
    }
  }

  /// About how many rows a read would have to settle.
  long unsettledRows() {
    Draft known = draft;
    return journal.about(
        name,
        Math.max(store.standing(name).position(), known == null ? 0 : known.flushed().position()),
        Entry::rows);
  }

  /// Tells the subscribers what is new or, with none, lets go of what a commit has outdated.
  void catchUp() {
    if (subscribers.isEmpty()) {
      synchronized (this) {
        if (draft != null && isBehind()) {
          startFrom(null);
        }
      }
    } else {
      advance(journal.entries(name, 0));
    }
  }

  /// Comes before a flush. A later write must be told as it meets the table after a load or a
  /// delete, and once both are committed, their order is lost.
  void followCommits() {
    if (!subscribers.isEmpty() && isBehind()) {
      catchUp();
    }
  }

  private synchronized boolean isBehind() {
    return !store.standing(name).isSameAs(base);
  }

  /// Entries may vanish while they are read, but only when a commit has made them needless.
  private synchronized void advance(List<Entry> entries) {
    for (Standing now = store.standing(name); ; ) {
      try {
        if (!now.isSameAs(base)) {
          rebase(now);
        }
        settle(entries, true);
        return;
      } catch (WickException e) {
        Standing tried = now;
        now = store.standing(name);
        if (!subscribers.isEmpty()) {
          dropSubscribers(e);
        }
        if (now.isSameAs(tried)) {
          throw e;
        }
      }
    }
  }

  private void rebase(Standing now) {
    Standing old = base;
    if (subscribers.isEmpty() || old == null) {
      startFrom(now);
      return;
    }
    // What has been flushed is still news, and what has been told must not be told again.
    List<Entry> entries = journal.entries(name, 0);
    settle(Entry.upTo(entries, now.position()), true);
    long told = position();
    startFrom(now);
    settle(Entry.upTo(entries, told), false);
    if (now.version() > old.version()) {
      store.historyAfter(name, old.version()).stream()
          .filter(version -> version.number() <= now.version())
          .forEach(this::tellOf);
    }
  }

  private void startFrom(@Nullable Standing now) {
    base = now;
    draft = null;
    view = null;
  }

  private long position() {
    return draft != null ? draft.flushed().position() : requireNonNull(base).position();
  }

  /// A load that only adds files is news too. Which rows another one has brought cannot be told.
  private void tellOf(Version version) {
    if (version.action() == Version.Action.DROP) {
      dropSubscribers(changedBy(version));
    } else if (!version.action().isLive() && version.rowsAdded() > 0) {
      Snapshot before = store.version(name, version.number() - 1);
      List<StoredFile> had = before == null ? List.of() : before.files();
      List<StoredFile> files = requireNonNull(store.version(name, version.number())).files();
      if (StoredFile.without(had, files).isEmpty()) {
        tell(StoredFile.without(files, had), List.of());
      } else {
        dropSubscribers(changedBy(version));
      }
    }
  }

  private WickException changedBy(Version version) {
    return new WickException(
        Text.format(
            "version %d of %s is a %s, which has changed its stored rows",
            version.number(), name, version.action()),
        "subscribe again");
  }

  private void settle(List<Entry> entries, boolean isNews) {
    for (List<Entry> left = Entry.after(entries, position());
        !left.isEmpty();
        left = Entry.after(left, position())) {
      Standing committed = requireNonNull(base);
      Lot lot =
          Lot.first(
              draft == null ? Draft.definitionOf(committed) : draft.definition(), left, resources);
      TableDefinition definition = lot.definition();
      Draft before = draft == null ? Draft.of(committed, definition) : draft.with(definition);
      TableForm form = definition.form();
      try (Settlement settlement =
          new Settlement(
              Inflow.of(journal, lot),
              before.all(),
              symbols -> Scribe.inMemory(store, form, symbols))) {
        List<StoredFile> added = settlement.writeAdded();
        SmallFiles small =
            new SmallFiles(StoredFile::isInMemory, Draft.fittingRows(form, resources) / 8);
        draft =
            before
                .after(settlement, added, lot.end())
                .withEach(files -> small.merge(files, settlement.scribe()));
        view = null;
        if (isNews && !subscribers.isEmpty()) {
          tell(added, settlement.writeChanged());
        }
      }
    }
  }

  private void tell(List<StoredFile> added, List<StoredFile> changed) {
    Snapshot whole = added.isEmpty() && changed.isEmpty() ? null : whole();
    if (whole != null) {
      subscribers.forEach(subscriber -> subscriber.offer(whole, added, changed));
    }
  }

  /// With the rows that are held.
  private @Nullable Snapshot whole() {
    Standing committed = requireNonNull(base);
    TableDefinition definition = Draft.definitionOf(committed);
    Draft all = draft != null || definition == null ? draft : Draft.of(committed, definition);
    return all == null ? null : snapshot(all, all.all());
  }

  private Snapshot snapshot(Draft of, List<StoredFile> files) {
    Standing committed = requireNonNull(base);
    long unflushed =
        StoredFile.rows(of.all()) - StoredFile.rows(Draft.of(committed, of.definition()).all());
    return Snapshot.of(
        name,
        committed.version(),
        of.definition(),
        files,
        new Backlog(Math.max(0, unflushed), StoredFile.rows(of.held()), of.flushed().repeats()));
  }

  synchronized Subscription subscribe() {
    advance(journal.entries(name, 0));
    Subscription subscriber = new Subscription(this, whole());
    subscribers.add(subscriber);
    return subscriber;
  }

  void unsubscribe(Subscription subscriber) {
    subscribers.remove(subscriber);
  }

  int subscribers() {
    return subscribers.size();
  }

  void wakeSubscribers() {
    subscribers.forEach(Subscription::wake);
  }

  void dropSubscribers(WickException reason) {
    subscribers.forEach(subscriber -> subscriber.drop(reason));
  }
}
