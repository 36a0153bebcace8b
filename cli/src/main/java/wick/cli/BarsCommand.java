package wick.cli;

import java.util.List;
import wick.options.QueryOptions;
import wick.query.BarRequest;

/// `wick bars`
final class BarsCommand implements Command {
  @Override
  public String words() {
    return "bars";
  }

  @Override
  public String synopsis() {
    return "SOURCE... --every LENGTH";
  }

  @Override
  public String summary() {
    return "Make OHLC bars from files or a table";
  }

  @Override
  public String example() {
    return "wick bars currency_data --every 1d -o ohlc_data.csv";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(
        Flag.Group.TABLE,
        Flag.Group.STORE,
        Flag.Group.REMOTE,
        Flag.Group.BARS,
        Flag.Group.SPAN,
        Flag.Group.SELECTING,
        Flag.Group.OUTPUT,
        Flag.Group.READING,
        Flag.Group.ROWS);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    BarRequest bars = QueryOptions.bars(arguments);
    if (bars == null) {
      throw arguments.misuse("wick bars needs --every, the length of a bar");
    }
    new QueryRunner(QueryOptions.query(arguments, bars), arguments, terminal).run();
  }
}
