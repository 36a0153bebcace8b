package wick.server.gateway;

import java.util.List;
import java.util.function.Consumer;
import wick.data.Batch;
import wick.data.Resources;
import wick.live.News;
import wick.query.Query;
import wick.sort.Order;
import wick.store.Backlog;
import wick.store.Snapshot;

/// Ticks: the query's rows of the table at the start, and then of each thing that is written.
final class TickFeed implements Feed {
  private final Following following;
  private final Query ofNews;

  TickFeed(Following following) {
    Query query = following.query();
    this.following = following;
    this.ofNews =
        new Query(
            query.selection(),
            query.zone(),
            query.by(),
            null,
            false,
            query.columns(),
            Order.TIME,
            query.limit());
  }

  @Override
  public void start(Snapshot table, Resources resources, Consumer<Batch> history) {
    // With no history to give, a query for no rows still finds the columns, and any mistake.
    Snapshot bare =
        Snapshot.of(table.name(), table.version(), table.definition(), List.of(), Backlog.NONE);
    Feed.run(following.hasHistory() ? table : bare, following.query(), resources, history);
  }

  @Override
  public void advance(
      List<News> news, Resources resources, Consumer<Batch> rows, Consumer<Batch> changed) {
    for (News each : news) {
      select(each.added(), resources, rows);
      select(each.changed(), resources, changed);
    }
  }

  private void select(Snapshot rows, Resources resources, Consumer<Batch> sink) {
    if (rows.rows() > 0) {
      Feed.run(rows, ofNews, resources, sink);
    }
  }
}
