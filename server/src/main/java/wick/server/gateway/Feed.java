package wick.server.gateway;

import java.util.List;
import java.util.function.Consumer;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.InOrder;
import wick.data.Resources;
import wick.live.News;
import wick.query.Answer;
import wick.query.Query;
import wick.query.TableQueries;
import wick.store.Snapshot;

/// Turns a table's changes into the rows of one followed query. For one thread.
interface Feed {
  /// Gives the history, which may be of any size, a batch at a time. The first tells the columns.
  void start(Snapshot table, Resources resources, Consumer<Batch> history);

  /// The same for what some news, or just the passing of time, has brought. A load is news too.
  ///
  /// @param changed takes the new values of rows that were there before
  void advance(List<News> news, Resources resources, Consumer<Batch> rows, Consumer<Batch> changed);

  /// Gives a query's rows, after an empty batch that tells their columns.
  static void run(Snapshot table, Query query, Resources resources, Consumer<Batch> sink) {
    try (Answer answer = TableQueries.answerOrEmpty(table, query, resources);
        InOrder<Batch> batches = InOrder.map(answer.rows(), resources.threads(), batch -> batch)) {
      sink.accept(Batch.empty(answer.rows().schema(), new Dictionary()));
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        resources.checkpoint().run();
        sink.accept(batch);
      }
    }
  }
}
