package wick.cli;

import java.util.List;
import wick.options.QueryOptions;

/// `wick ticks`
final class TicksCommand implements Command {
  @Override
  public String words() {
    return "ticks";
  }

  @Override
  public String synopsis() {
    return "SOURCE...";
  }

  @Override
  public String summary() {
    return "Select, sort and convert ticks";
  }

  @Override
  public String example() {
    return "wick ticks currency_data --sym EUU/UDD --from 2020-03-02 --to 2020-03-06 -o week.parquet";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(
        Flag.Group.TABLE,
        Flag.Group.STORE,
        Flag.Group.REMOTE,
        Flag.Group.SPAN,
        Flag.Group.SELECTING,
        Flag.Group.OUTPUT,
        Flag.Group.READING,
        Flag.Group.ROWS);
  }

  @Override
  public List<Flag> moreFlags() {
    return List.of(Flag.LAST);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    new QueryRunner(QueryOptions.query(arguments, null), arguments, terminal).run();
  }
}
