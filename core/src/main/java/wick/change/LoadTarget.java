package wick.change;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import wick.data.Batch;
import wick.data.Names;
import wick.data.Schema;
import wick.query.Target;
import wick.read.Source;
import wick.store.Edit;
import wick.store.Stager;
import wick.store.StoredFile;
import wick.store.TableDefinition;

/// Stages the rows of a scan as files of a table's form.
final class LoadTarget implements Target {
  private final Source source;
  private final Fitting fitting;
  private final Arrivals arrivals;
  private final TableDefinition definition;
  private final Schema view;
  private final Stager stager;
  private final LongAdder rows = new LongAdder();

  LoadTarget(Edit edit, Source source, Fitting fitting, Arrivals arrivals) {
    this.source = source;
    this.fitting = fitting;
    this.arrivals = arrivals;
    this.definition = fitting.definition(false);
    this.view = definition.form().view();
    this.stager =
        edit.stager(definition.form(), source.symbols(), Keys.rule(definition), source.resources());
  }

  @Override
  public Lane lane() {
    return new Lane() {
      private final Stager.Lane out = stager.lane();
      private final Arrivals.Lane seen = arrivals.lane(definition, source.symbols());
      private int lastChunk;

      @Override
      public void see(int file, Batch batch) {
        seen.add(file, source.readings().get(file), inView(batch), fitting::renamed);
      }

      @Override
      public void add(Batch batch, int order) {
        int chunk = order < 0 ? ~order : order;
        if (chunk < lastChunk) {
          out.pause(); // Another file has begun.
        }
        lastChunk = chunk;
        rows.add(batch.rows());
        if (order < 0) {
          out.addBefore(inView(batch));
        } else {
          out.add(inView(batch));
        }
      }

      @Override
      public void finish() {
        seen.finish();
        out.finish();
      }
    };
  }

  private Batch inView(Batch batch) {
    Batch renamed = batch.as(fitting.renamed(batch.schema())).filledOut(view);
    if (definition.form().symbol() == null) {
      renamed.column(Names.SYM).setNulls(0, batch.rows()); // It was only the file's name.
    }
    return renamed;
  }

  @Override
  public boolean needsWholeFiles() {
    return true;
  }

  @Override
  public boolean takesRepeats() {
    return definition.key() != null || definition.append();
  }

  long rows() {
    return rows.sum();
  }

  List<StoredFile> files() {
    return stager.files();
  }

  /// What the table must be to hold the [#files].
  TableDefinition definition() {
    TableDefinition known = fitting.definition(arrivals.hasTrades());
    return known.withForm(known.form().refinedTo(stager.form().timeUnit()));
  }

  @Override
  public void close() {
    stager.close();
  }
}
