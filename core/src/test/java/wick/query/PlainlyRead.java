package wick.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import wick.data.DateOrder;
import wick.data.NumberText;
import wick.data.Resources;
import wick.data.TimeText;
import wick.testing.Values;

/// A file of times and prices, with the rows that the plain parsers find in it.
final class PlainlyRead {
  private final StringBuilder text = new StringBuilder("time,sym,price\n");
  private final List<List<Object>> expected = new ArrayList<>();
  private int rows;

  /// Each row has a symbol of its own, so that the ticks come back in the order written.
  void add(String time, String price) {
    String sym = "S" + (1000 + rows++);
    text.append(String.join(",", time, sym, price)).append('\n');
    TimeText.Parsed parsed = TimeText.parse(time.strip(), DateOrder.YMD);
    double value = NumberText.parse(price.strip(), NumberText.Mark.POINT);
    if (parsed != null && value != NumberText.BAD) {
      long offset = parsed.offset() == TimeText.NO_OFFSET ? 0 : parsed.offset();
      expected.add(Values.row(parsed.wall() - offset, sym, Double.isNaN(value) ? null : value));
    }
  }

  void assertFastReaderAgrees(Resources resources) {
    try (Folder folder = new Folder()) {
      folder.add("ticks.csv", text.toString());
      Folder.Result result = folder.ask(Folder.TICKS, Folder.SKIP_BAD_ROWS, resources);
      Values.assertSame(result.rows(), expected);
      assertThat(result.rejects()).hasSize(rows - expected.size());
    }
  }
}
