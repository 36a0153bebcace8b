package wick.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.InOrder;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.sort.Order;

/// Makes new files of one form from the rows of others. Lists of files are in the order of ties.
public final class Rewriter {
  private final Edit edit;
  private final TableForm form;
  private final long signature;
  private final Dictionary symbols;
  private final Resources resources;

  /// `form` must have room for the columns and times of every file that is given.
  public Rewriter(Edit edit, TableForm form, Dictionary symbols, Resources resources) {
    this.edit = edit;
    this.form = form;
    this.signature = DefinitionText.signature(form);
    this.symbols = symbols;
    this.resources = resources;
  }

  public TableForm form() {
    return form;
  }

  public Dictionary symbols() {
    return symbols;
  }

  public TableScan scan() {
    return new TableScan(form, signature, symbols, resources);
  }

  public boolean isOfForm(StoredFile file) {
    return file.form() == signature;
  }

  /// The files, with those of another form written again in this one.
  public List<StoredFile> conform(List<StoredFile> files) {

    List<StoredFile> stale =
        FileOverlaps.closure(files, files.stream().filter(file -> !isOfForm(file)).toList());
    return replace(files, stale, copy(stale, batch -> batch));
  }

  /// New files with the rows that `filter` keeps. Any thread may call the filter.
  public List<StoredFile> copy(List<StoredFile> files, UnaryOperator<Batch> filter) {
    record Piece(StoredFile file, Batch rows) {}
    Schema view = form.view();
    return write(
        files,
        (scan, lane) -> {
          Iterator<Slice> slices = Slice.of(files, Extent.ALL).iterator();
          Function<Slice, Supplier<Piece>> reading =
              slice ->
                  () -> {
                    Batch batch = Batch.empty(view, symbols);
                    scan.read(slice, batch);
                    return new Piece(slice.file(), filter.apply(batch));
                  };
          try (InOrder<Piece> pieces =
              new InOrder<>(
                  resources.threads(),
                  () -> slices.hasNext() ? reading.apply(slices.next()) : null)) {
            String last = "";
            for (Piece piece = pieces.next(); piece != null; piece = pieces.next()) {
              if (!piece.file().name().equals(last)) {
                lane.pause();
                last = piece.file().name();
              }
              lane.add(piece.rows());
            }
          }
        });
  }

  /// New files with the rows of some files of this form, merged, that `rule` keeps.
  ///
  /// @param origins the files of origin 0, of origin 1, and so on
  /// @param rule is given sorted batches that have [Ties#COLUMN] and part no ties, on any thread
  public List<StoredFile> merge(
      List<List<StoredFile>> origins, Extent extent, UnaryOperator<Batch> rule) {
    List<StoredFile> all = origins.stream().flatMap(List::stream).toList();
    List<Map<String, List<StoredFile>>> byPartition =
        origins.stream().map(FileOverlaps::byPartition).toList();
    Schema view = form.view();
    return write(
        all,
        (scan, lane) -> {
          for (String partition : FileOverlaps.byPartition(all).keySet()) {
            List<List<Slice>> slices =
                byPartition.stream()
                    .map(files -> Slice.of(files.getOrDefault(partition, List.of()), extent))
                    .toList();
            try (Rows rows = scan.sorted(slices, view, Order.SYM, Long.MAX_VALUE, null);
                InOrder<Batch> batches = InOrder.map(rows, resources.threads(), rule)) {
              for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                lane.add(batch.project(view));
              }
            }
            lane.finish();
          }
        });
  }

  /// The files, with those that overlap merged, and each partition's small ones too.
  ///
  /// @param smallRows a file with fewer rows is small, unless they are wide
  /// @param rule null for none
  public List<StoredFile> tidy(
      List<StoredFile> files, int smallRows, @Nullable UnaryOperator<Batch> rule) {
    // Rows of a single instant, as a reference table's are, might not fit in memory together.
    boolean allTied =
        rule == null
            && !files.isEmpty()
            && files.stream()
                .allMatch(
                    file -> file.first() == files.getFirst().last() && file.last() == file.first());
    if (allTied && StoredFile.rows(files) > smallRows) {
      return files;
    }
    List<StoredFile> seeds = new ArrayList<>(FileOverlaps.amongThemselves(files));
    List<StoredFile> small =
        files.stream()
            .filter(file -> file.rows() < smallRows && file.ticks().bytes() < 8L * smallRows)
            .toList();
    FileOverlaps.byPartition(small).values().stream()
        .filter(some -> some.size() > 1)
        .forEach(seeds::addAll);
    List<StoredFile> untidy = FileOverlaps.closure(files, seeds);
    return replace(
        files, untidy, merge(List.of(untidy), Extent.ALL, rule == null ? batch -> batch : rule));
  }

  /// `files` less `old`, and then `fresh`. Frees the disk of what was only staged.
  public List<StoredFile> replace(
      List<StoredFile> files, List<StoredFile> old, List<StoredFile> fresh) {
    edit.discard(old);
    return Stream.concat(StoredFile.without(files, old).stream(), fresh.stream()).toList();
  }

  private List<StoredFile> write(List<StoredFile> from, BiConsumer<TableScan, Stager.Lane> work) {
    if (from.isEmpty()) {
      return List.of();
    }
    try (TableScan scan = scan();
        Stager stager = edit.stager(form, symbols, batch -> batch, resources)) {
      Stager.Lane lane = stager.lane();
      work.accept(scan, lane);
      lane.finish();
      return stager.files();
    }
  }
}
