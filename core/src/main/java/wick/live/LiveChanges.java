package wick.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Resources;
import wick.data.Text;
import wick.data.WickException;
import wick.journal.Entry;
import wick.journal.Heading;
import wick.journal.Journal;
import wick.store.Edit;
import wick.store.Extent;
import wick.store.Partitioning;
import wick.store.Rewriter;
import wick.store.Scribe;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.Standing;
import wick.store.Store;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;
import wick.store.Version;

/// The commits of the live path: flushes, merges, rollovers and expiry. Any process may make them.
record LiveChanges(Store store, Journal journal, TableName name, Resources resources) {
  /// Puts the writes that have been acknowledged so far into files.
  ///
  /// @param settling hears true once nothing but the writes' own size holds a flush up, and false
  ///   while it waits for another change or writes the whole table again
  void flush(Consumer<Boolean> settling) {
    List<Entry> entries = journal.entries(name, 0);
    while (!Entry.after(entries, store.standing(name).position()).isEmpty()) {
      settling.accept(false);
      try (Edit edit = store.edit(name)) {
        edit.lock();
        flushLot(edit, entries, settling);
      } finally {
        settling.accept(true);
      }
    }
  }

  private void flushLot(Edit edit, List<Entry> entries, Consumer<Boolean> settling) {
    Standing base = store.standing(name);
    List<Entry> left = Entry.after(entries, base.position());
    if (left.isEmpty()) {
      return;
    }
    Lot lot = Lot.first(Draft.definitionOf(base), left, resources);
    TableDefinition definition = lot.definition();
    journal.sync(lot.entries().getLast());
    Draft before = conform(edit, Draft.of(base, definition));
    settling.accept(true);
    try (Settlement settlement =
        new Settlement(
            Inflow.of(journal, lot),
            before.all(),
            symbols -> edit.scribe(definition.form(), symbols))) {
      Draft after = before.after(settlement, settlement.writeAdded(), lot.end());
      if (after.all().equals(Draft.of(base, definition).all())
          && definition.equals(Draft.definitionOf(base))) {
        edit.skipTo(after.flushed());
      } else {
        commitFlush(edit, lot.entries().size(), before, after);
      }
    }
  }

  /// Settles an admitted write that is in no journal, as a flush would have.
  void write(Heading heading, Batch rows) {
    try (Edit edit = store.edit(name)) {
      edit.lock();
      Standing base = store.standing(name);
      TableDefinition definition = Fit.of(Draft.definitionOf(base), heading).definition();
      Draft before = conform(edit, Draft.of(base, definition));
      try (Settlement settlement =
          new Settlement(
              Inflow.of(heading, rows, definition),
              before.all(),
              symbols -> edit.scribe(definition.form(), symbols))) {
        Draft after = before.after(settlement, settlement.writeAdded(), base.position());
        commitFlush(edit, 1, before, after);
      }
    }
  }

  private void commitFlush(Edit edit, int writes, Draft before, Draft after) {
    long lost = StoredFile.rows(before.files()) - StoredFile.rows(after.files());
    commit(
        edit,
        Version.Action.FLUSH,
        Text.count(writes, "write"),
        Math.max(0, lost),
        withSoundPartitions(edit, after));
  }

  private Draft conform(Edit edit, Draft draft) {
    TableForm form = draft.definition().form();
    edit.checkRoomFor(form);
    Rewriter usual = new Rewriter(edit, form, new Dictionary(), resources);
    // Each in its own place and with its own dictionary, as a tag may have a value for each tick.
    Function<StoredFile, List<StoredFile>> conformed =
        file ->
            usual.isOfForm(file)
                ? List.of(file)
                : new Rewriter(edit, form, new Dictionary(), resources).conform(List.of(file));
    return draft.withEach(files -> files.stream().map(conformed).flatMap(List::stream).toList());
  }

  /// A load may have put a symbol in another partition since its write was acknowledged.
  private Draft withSoundPartitions(Edit edit, Draft draft) {
    TableForm form = draft.definition().form();
    try {
      Map<String, String> _ = form.partitioning().check(draft.all());
      return draft;
    } catch (WickException _) {
      Partitioning usual = form.time() == null ? Partitioning.NONE : Partitioning.MONTH;
      return conform(edit, draft.with(draft.definition().withForm(form.withPartitioning(usual))));
    }
  }

  void merge() {
    Snapshot table = store.find(name);
    if (table == null) {
      return;
    }
    SmallFiles small = new SmallFiles(_ -> true, Draft.fittingRows(table.form(), resources));
    if (small.areAmong(table.files()) || small.areAmong(table.held())) {
      change(
          Version.Action.MERGE,
          (draft, scribe) -> draft.withEach(files -> small.merge(files, scribe)));
    }
  }

  /// Shows the held rows from before a time, and returns how many.
  long rollover(long before) {
    Snapshot table = store.find(name);
    return table == null || table.held().isEmpty()
        ? 0
        : change(
            Version.Action.ROLLOVER,
            (draft, scribe) ->
                new Draft(
                    draft.definition(),
                    Draft.concat(
                        draft.files(),
                        within(new Span(Long.MIN_VALUE, before), draft.held(), scribe)),
                    within(new Span(before, Long.MAX_VALUE), draft.held(), scribe),
                    draft.flushed()));
  }

  /// Removes the rows from before a time, for good.
  void expire(long before) {
    Snapshot table = store.find(name);
    if (table != null
        && table.form().time() != null
        && table.files().stream().anyMatch(file -> file.first() < before)) {
      change(
          Version.Action.EXPIRE,
          (draft, scribe) ->
              new Draft(
                  draft.definition(),
                  within(new Span(before, Long.MAX_VALUE), draft.files(), scribe),
                  draft.held(),
                  draft.flushed()));
    }
  }

  /// The files' rows within a span. Only a file that lies across its edge is read.
  private static List<StoredFile> within(Span span, List<StoredFile> files, Scribe scribe) {
    List<StoredFile> kept = new ArrayList<>();
    for (StoredFile file : files) {
      if (span.covers(file.first(), file.last())) {
        kept.add(file);
      } else {
        kept.addAll(scribe.write(scribe.read(List.of(file), Extent.of(List.of(), span))));
      }
    }
    return kept;
  }

  /// Returns how many more rows the table shows.
  private long change(Version.Action action, BiFunction<Draft, Scribe, Draft> work) {
    try (Edit edit = store.edit(name)) {
      Snapshot table = edit.lock();
      if (table == null) {
        return 0;
      }
      Draft before = conform(edit, Draft.of(store.standing(name), table.definition()));
      try (Scribe scribe = edit.scribe(table.form(), new Dictionary())) {
        Draft after = withSoundPartitions(edit, work.apply(before, scribe));
        long gained = StoredFile.rows(after.files()) - table.rows();
        if (!after.equals(before)) {
          commit(edit, action, "", Math.max(0, -gained), after);
        }
        return gained;
      }
    }
  }

  private static void commit(
      Edit edit, Version.Action action, String detail, long removed, Draft draft) {
    Edit.Commit _ =
        edit.commit(
            new Edit.Entry(action, detail, removed),
            draft.definition(),
            draft.files(),
            draft.held(),
            draft.flushed());
  }

  /// Makes the table, or gives it more columns.
  void declare(Declaration declaration) {
    try (Edit edit = store.edit(name)) {
      Snapshot table = edit.lock();
      TableDefinition definition = declaration.appliedTo(name, table);
      if (table == null || !definition.equals(table.definition())) {
        commit(
            edit,
            table == null ? Version.Action.CREATE : Version.Action.SET,
            "declared",
            0,
            conform(edit, Draft.of(store.standing(name), definition)));
      }
    }
  }
}
