package wick.query;

import java.util.ArrayList;
import java.util.List;
import wick.bars.Session;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.store.Extent;
import wick.store.Part;
import wick.store.Slice;
import wick.store.Span;
import wick.store.StoredFile;
import wick.store.TableForm;

/// Chooses what to read for bars: for each stretch of each file, the coarsest summary that gives
/// just what the ticks would, or else the ticks.
final class SummaryChoice {
  private final Selection selection;
  private final WindowRule rule;
  private final boolean summariesServe;
  private final boolean keepsTagsApart;
  private final List<Slice> slices = new ArrayList<>();

  SummaryChoice(TableForm form, Query query, BarPlan plan) {
    this.selection = query.selection();
    this.rule = plan.rule();
    CandleInputs inputs = plan.inputs().candles();
    List<String> series = form.series();
    this.summariesServe =
        inputs != null
            && plan.inputs().statistics().isEmpty()
            && inputs.prices().getFirst().equals(form.price())
            && (inputs.size() == null || inputs.size().equals(form.size()))
            && series.containsAll(query.by())
            && selection.where().stream()
                .allMatch(condition -> series.contains(condition.column()));
    this.keepsTagsApart = query.by().containsAll(form.tags());
  }

  /// In the order of their ties.
  List<Slice> slices(List<StoredFile> files) {

    for (StoredFile file : files) {
      cover(file, selection.span(), summariesServe ? file.summaries() : List.of());
    }
    return slices;
  }

  /// @param summaries those left to try, the finest first
  private void cover(StoredFile file, Span span, List<Part> summaries) {
    if (!span.touches(file.first(), file.last())) {
      return;
    }
    if (summaries.isEmpty()) {
      add(file, file.ticks(), span);
      return;
    }
    Part summary = summaries.getLast();
    List<Part> finer = summaries.subList(0, summaries.size() - 1);
    long width = summary.width();
    long from =
        width
            * (span.from() <= file.first()
                ? Math.floorDiv(file.first(), width)
                : Math.ceilDiv(span.from(), width));
    long before =
        width
            * (span.before() > file.last()
                ? Math.floorDiv(file.last(), width) + 1
                : Math.floorDiv(span.before(), width));
    if (from < before
        && (keepsTagsApart || !summary.isMixed())
        && fits(width, from, before, file.rows())) {
      add(file, summary, new Span(from, before));
      cover(file, new Span(span.from(), from), finer);
      cover(file, new Span(before, span.before()), finer);
    } else {
      cover(file, span, finer);
    }
  }

  private void add(StoredFile file, Part part, Span span) {
    slices.addAll(Slice.of(file, part, Extent.of(selection.symbols(), span)));
  }

  /// Whether every edge of a bar or a session in `[from, before)` is an edge of the summary's bars.
  /// With more edges than ticks, reading the ticks is quicker than finding out.
  private boolean fits(long width, long from, long before, int mostEdges) {
    Session session = selection.session();
    Window window = new Window();
    long edge = from;
    for (int edges = 0; edge < before; edges++) {
      if (edge % width != 0 || edges > mostEdges) {
        return false;
      }
      boolean open = session == null || session.locate(edge, window);
      long change = session == null ? Long.MAX_VALUE : window.end();
      if (open) {
        rule.locate(edge, window);
      }
      edge = Math.min(change, window.end());
    }
    return true;
  }
}
