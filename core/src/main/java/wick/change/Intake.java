package wick.change;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.Resources;
import wick.data.WickException;
import wick.query.Repeats;
import wick.sort.Ties;
import wick.store.Edit;
import wick.store.Extent;
import wick.store.FileOverlaps;
import wick.store.Rewriter;
import wick.store.Snapshot;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.Version;

/// Brings staged rows into a table, by the rules for repeats, keys and replacing.
final class Intake {
  /// Staged files with fewer rows are merged before they are committed.
  private static final int SMALL_ROWS = 1 << 17;

  private final Edit edit;
  private final @Nullable Snapshot table;
  private final TableDefinition definition;
  private final Rewriter rewriter;

  /// The table's files as they are to be. They may still be of an earlier form.
  private List<StoredFile> files;

  private long removed;
  private long repeated;

  /// Locks the table.
  ///
  /// @param planned the table's definition when the rows were staged
  /// @param needed what the rows need it to be
  /// @param layout the vendor layout of all the rows, if they have one
  Intake(
      Edit edit,
      Dictionary symbols,
      Resources resources,
      TableDefinition planned,
      TableDefinition needed,
      @Nullable String layout) {
    this.edit = edit;
    this.table = edit.lock();
    TableDefinition fitting =
        table == null || table.definition().equals(planned) ? needed : reconciled(table, needed);
    this.definition =
        fitting.withForm(fitting.form().joinedBy(layout, table != null && table.rows() > 0));
    this.rewriter = new Rewriter(edit, definition.form(), symbols, resources);
    this.files = table == null ? List.of() : table.files();
    edit.checkRoomFor(definition.form());
  }

  /// Another writer has changed the table meanwhile. More columns or finer times do no harm.
  private static TableDefinition reconciled(Snapshot table, TableDefinition needed) {
    TableDefinition now = table.definition();
    TableForm form = now.widenedFor(needed.form()).form().withMoreTags(needed.form().tags());
    TableForm own = needed.form();
    boolean sameRoles =
        Objects.equals(form.time(), own.time())
            && Objects.equals(form.symbol(), own.symbol())
            && Objects.equals(form.price(), own.price())
            && form.partitioning().equals(own.partitioning());
    if (!sameRoles || !now.withForm(own).equals(needed)) {
      throw new WickException(
          "the table "
              + table.name()
              + " was given other settings while these rows were read, so nothing was stored",
          "run the command again");
    }
    return now.withForm(form.size() == null ? form.withPrice(form.price(), own.size()) : form);
  }

  /// @param rows how many were staged
  Outcome load(
      List<StoredFile> staged, long rows, LoadOptions.Mode mode, Arrivals arrivals, String detail) {
    files = rewriter.conform(files);
    if (mode == LoadOptions.Mode.REPLACE) {
      replace(arrivals);
    } else if (mode == LoadOptions.Mode.MERGE && !files.isEmpty()) {
      new StoredViews(requireNonNull(table), definition, rewriter).check(files, arrivals.all());
    }
    boolean keepsRepeats = mode == LoadOptions.Mode.APPEND || definition.append();
    return finish(
        staged,
        rows,
        keepsRepeats,
        mode == LoadOptions.Mode.REPLACE ? Version.Action.REPLACE : Version.Action.LOAD,
        detail);
  }

  Outcome append(List<StoredFile> staged, long rows) {
    files = rewriter.conform(files);
    return finish(staged, rows, true, Version.Action.APPEND, "");
  }

  /// What an earlier file of the same load has brought is not the table's old rows, and stays.
  private void replace(Arrivals arrivals) {
    Coverage coverage = new Coverage(arrivals.all(), definition.by(), rewriter.symbols());
    Coverage spared = new Coverage(arrivals.earlier(), definition.by(), rewriter.symbols());
    boolean whole = coverage.isWholeExtent() && arrivals.earlier().isEmpty();
    Removal removal =
        new Removal(
            rewriter,
            coverage.extent(),
            () -> whole ? List.of() : List.of(coverage.test(true), spared.test(false)));
    long before = StoredFile.rows(files);
    files = removal.apply(files, files);
    removed = before - StoredFile.rows(files);
  }

  private Outcome finish(
      List<StoredFile> staged,
      long rows,
      boolean keepsRepeats,
      Version.Action action,
      String detail) {
    List<StoredFile> fresh =
        rewriter.tidy(
            rewriter.conform(staged),
            SMALL_ROWS,
            definition.key() == null ? null : Keys.rule(definition));
    long before = StoredFile.rows(files);
    List<String> key = definition.key();
    boolean changed =
        key != null ? addByKey(fresh, key) : add(keepsRepeats ? fresh : withoutRepeats(fresh));
    long updated = rows - repeated - (StoredFile.rows(files) - before);
    Outcome outcome =
        changed || removed > 0 || table == null || !table.definition().equals(definition)
            ? Outcome.of(edit.commit(new Edit.Entry(action, detail, removed), definition, files))
            : Outcome.unchanged(table);
    return outcome.withRepeats(repeated, updated);
  }

  private boolean add(List<StoredFile> fresh) {
    files = Stream.concat(files.stream(), fresh.stream()).toList();
    return !fresh.isEmpty();
  }

  /// The table's files stay as they are. Only those that are staged lose rows.
  private List<StoredFile> withoutRepeats(List<StoredFile> staged) {
    List<StoredFile> known =
        table == null ? files : Stream.concat(files.stream(), table.held().stream()).toList();
    // The same input gives the same files, which spares comparing their rows.
    List<StoredFile> copies = FileOverlaps.copies(staged, known);
    List<StoredFile> fresh = rewriter.replace(staged, copies, List.of());

    List<StoredFile> suspects = FileOverlaps.closure(fresh, FileOverlaps.touching(fresh, known));
    Repeats repeats = new Repeats(definition.form().view(), false);
    List<StoredFile> remaining =
        rewriter.merge(
            List.of(FileOverlaps.touching(known, suspects), suspects),
            Extent.around(suspects),
            batch -> {
              boolean[] dropped = repeats.find(batch);
              long[] ties = batch.longs(Ties.COLUMN.name());
              for (int row = 0; row < dropped.length; row++) {
                dropped[row] |= Ties.origin(ties[row]) == 0;
              }
              return batch.without(dropped);
            });
    repeated = StoredFile.rows(copies) + StoredFile.rows(suspects) - StoredFile.rows(remaining);
    return rewriter.replace(fresh, suspects, remaining);
  }

  /// Returns whether the table has changed.
  private boolean addByKey(List<StoredFile> fresh, List<String> key) {
    List<StoredFile> all = Stream.concat(files.stream(), fresh.stream()).toList();
    List<StoredFile> meeting = FileOverlaps.closure(all, FileOverlaps.touching(fresh, files));
    Keys keys = new Keys(definition.form(), key);
    List<StoredFile> merged = rewriter.merge(List.of(meeting), Extent.ALL, keys);
    repeated = StoredFile.rows(meeting) - StoredFile.rows(merged) - keys.updated();
    if (repeated == StoredFile.rows(fresh)) {
      return false;
    }
    files = rewriter.replace(all, meeting, merged);
    return true;
  }
}
