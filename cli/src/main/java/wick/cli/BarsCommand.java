package wick.cli;

import java.util.List;
import wick.bars.Fill;
import wick.data.Edge;
import wick.data.Interval;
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
        Flag.Group.BARS,
        Flag.Group.SPAN,
        Flag.Group.SELECTING,
        Flag.Group.OUTPUT,
        Flag.Group.READING,
        Flag.Group.ROWS);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Interval every = arguments.value(Flag.EVERY, Interval::parse);
    if (every == null) {
      throw arguments.misuse("wick bars needs --every, the length of a bar");
    }
    BarRequest bars =
        new BarRequest(
            every,
            arguments.value(Flag.OFFSET, Interval::parseOffset, 0L),
            arguments.value(Flag.LABEL, Arguments.oneOf(Edge.class), Edge.START),
            arguments.value(Flag.FILL, Arguments.oneOf(Fill.class), Fill.NONE),
            arguments.text(Flag.PRICE),
            arguments.text(Flag.SIZE));
    new QueryRunner(QueryFlags.query(arguments, bars), arguments, terminal).run();
  }
}
