package wick.server.influx;

import java.util.ArrayList;
import java.util.List;
import wick.Result;
import wick.data.Batch;
import wick.server.TestServer;

/// What a reader of the store sees.
final class Stored {
  private Stored() {}

  /// By symbol and then time.
  static List<Object> column(TestServer server, String table, String column) {
    List<Object> values = new ArrayList<>();
    try (Result ticks = server.wick().table(table).ticks().run()) {
      for (Batch batch : ticks) {
        for (int row = 0; row < batch.rows(); row++) {
          values.add(batch.column(column).get(row));
        }
      }
    }
    return values;
  }

  static int count(TestServer server, String table) {
    return column(server, table, "time").size();
  }
}
