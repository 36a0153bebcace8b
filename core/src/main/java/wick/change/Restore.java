package wick.change;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.Resources;
import wick.data.Text;
import wick.data.WickException;
import wick.store.Edit;
import wick.store.Extent;
import wick.store.FileOverlaps;
import wick.store.Rewriter;
import wick.store.Snapshot;
import wick.store.Store;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;
import wick.store.Version;

/// Undoes one change to a table's rows as a new version, and keeps every later write.
public final class Restore {
  private static final Set<Version.Action> WITHOUT_ROWS =
      EnumSet.of(Version.Action.CREATE, Version.Action.SET, Version.Action.COMPACT);

  private Restore() {}

  /// Commits the undoing.
  ///
  /// @param number the version to undo, or 0 for the latest that removed rows and is not yet undone
  public static Outcome run(Store store, TableName name, long number, Resources resources) {
    List<Version> _ = store.history(name); // A misspelt name must not make a store.
    try (Edit edit = store.edit(name)) {
      Snapshot now = edit.lock();
      Version undone = choose(name, store.history(name), number);
      Snapshot before = store.version(name, undone.number() - 1);
      Snapshot after = store.version(name, undone.number());
      if (now == null && undone.action() != Version.Action.DROP) {
        throw new WickException(
            "the table " + name + " has been dropped",
            "restore the drop first; see wick table history " + name);
      }
      TableDefinition definition = definition(now, before, after);
      edit.checkRoomFor(definition.form());
      Rewriter rewriter = new Rewriter(edit, definition.form(), new Dictionary(), resources);
      Undoing undoing = new Undoing(definition);
      List<StoredFile> files =
          undo(rewriter, undoing, files(before), files(after), rewriter.conform(files(now)));
      Edit.Entry entry =
          new Edit.Entry(
              Version.Action.RESTORE,
              "undoes version " + undone.number(),
              undoing.removed(),
              undone.number());
      return Outcome.of(edit.commit(entry, definition, files));
    }
  }

  private static List<StoredFile> files(@Nullable Snapshot table) {
    return table == null ? List.of() : table.files();
  }

  private static Version choose(TableName name, List<Version> history, long number) {
    Set<Long> undone = new HashSet<>();
    for (Version version : history.reversed()) {
      if (!undone.contains(version.number())) {
        undone.add(version.undoes());
      }
    }
    String seeHistory = "choose a version from wick table history " + name;
    if (number == 0) {
      return history.reversed().stream()
          .filter(version ->
              version.action() != Version.Action.RESTORE && !undone.contains(version.number()))
          .filter(version -> !version.action().isLive())
          .filter(version -> version.rowsRemoved() > 0 || version.action() == Version.Action.DROP)
          .findFirst()
          .orElseThrow(() ->
              new WickException(
                  "no delete, replace or drop of " + name + " is left to undo", seeHistory));
    }
    if (number > history.size()) {
      throw new WickException("the table " + name + " has no version " + number, seeHistory);
    }
    Version version = history.get((int) number - 1);
    if (version.action().isLive()) {
      throw new WickException(
          Text.format(
              "version %d of %s is a %s by the server, which cannot be undone",
              number, name, version.action()),
          "remove live rows with wick table delete, or load expired ones again");
    }
    if (undone.contains(number) || WITHOUT_ROWS.contains(version.action())) {
      throw new WickException(
          "version "
              + number
              + " of "
              + name
              + (undone.contains(number) ? " has already been undone" : " changed no rows"),
          seeHistory);
    }
    return version;
  }

  /// The present definition, with room for rows of the others.
  private static TableDefinition definition(
      @Nullable Snapshot now, @Nullable Snapshot before, @Nullable Snapshot after) {
    TableDefinition definition = requireNonNull(now == null ? before : now).definition();
    for (Snapshot earlier : Stream.of(before, after).filter(Objects::nonNull).toList()) {
      TableForm form = definition.form();
      TableForm theirs = earlier.form();
      boolean sameKind =
          Objects.equals(form.time(), theirs.time())
              && (definition.bars() == null) == (earlier.definition().bars() == null)
              && (form.price() == null || theirs.view().has(form.price()))
              && (theirs.price() == null || form.price() == null || form.view().has(theirs.price()))
              && (form.symbol() == null || theirs.stored().has(form.symbol()));
      if (!sameKind && earlier.rows() > 0) {
        throw new WickException(
            "the rows of version "
                + earlier.version()
                + " are of another kind than "
                + earlier.name()
                + " now holds",
            "drop the present table first, or export them with wick ticks --as-of "
                + earlier.version());
      }
      if (earlier.rows() > 0) {
        definition = definition.widenedFor(theirs);
        definition = definition.withForm(definition.form().joinedBy(theirs.layout(), true));
      }
    }
    return definition;
  }

  private static List<StoredFile> undo(
      Rewriter rewriter,
      Undoing undoing,
      List<StoredFile> before,
      List<StoredFile> after,
      List<StoredFile> now) {
    List<StoredFile> taken = rewriter.conform(StoredFile.without(before, after));
    List<StoredFile> given = rewriter.conform(StoredFile.without(after, before));
    // Files that meet no other just come back, unread.
    List<StoredFile> met =
        Stream.concat(
                FileOverlaps.touching(taken, now).stream(),
                FileOverlaps.touching(taken, given).stream())
            .toList();
    List<StoredFile> merged = undoing.hasKey() ? taken : FileOverlaps.closure(taken, met);
    List<StoredFile> changed = Stream.concat(merged.stream(), given.stream()).toList();
    List<StoredFile> present = FileOverlaps.closure(now, FileOverlaps.touching(now, changed));
    List<StoredFile> fresh = rewriter.merge(List.of(merged, given, present), Extent.ALL, undoing);
    return Stream.of(StoredFile.without(now, present), StoredFile.without(taken, merged), fresh)
        .flatMap(List::stream)
        .toList();
  }
}
