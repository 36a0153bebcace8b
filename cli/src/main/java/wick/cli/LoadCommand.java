package wick.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wick.Wick;
import wick.change.LoadOptions;
import wick.change.Outcome;
import wick.data.Rows;
import wick.data.UsageException;
import wick.fetch.Fetch;
import wick.fetch.FetchOptions;
import wick.options.ReadOptions;
import wick.store.TableName;
import wick.write.Output;

/// `wick load`
final class LoadCommand implements Command {
  @Override
  public String words() {
    return "load";
  }

  @Override
  public String synopsis() {
    return "TABLE FILE-OR-URL...";
  }

  @Override
  public String summary() {
    return "Load files or URLs into a table, whole or not at all";
  }

  @Override
  public String example() {
    return "wick load fx currency_data";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(
        Flag.Group.STORE,
        Flag.Group.REMOTE,
        Flag.Group.LOADING,
        Flag.Group.READING,
        Flag.Group.ROWS,
        Flag.Group.SPAN,
        Flag.Group.FETCHING);
  }

  @Override
  public List<Flag> moreFlags() {
    return List.of(Flag.KEY, Flag.PARTITION_BY, Flag.BY);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> operands = arguments.operands(2, Integer.MAX_VALUE);
    List<String> sources = operands.subList(1, operands.size());
    for (Flag flag : Flag.values()) {
      if ((flag.group == Flag.Group.SPAN || flag.group == Flag.Group.FETCHING)
          && arguments.has(flag)
          && !sources.stream().allMatch(Fetch::isUrl)) {
        throw new UsageException(
            flag + " is for URLs alone; a file is always loaded whole",
            "leave it out, or select rows first with wick ticks -o FILE.parquet");
      }
    }
    try (ProgressDisplay progress = terminal.progress(arguments.has(Flag.QUIET))) {
      TableName table = TableName.parse(operands.getFirst());
      LoadOptions options = options(arguments, terminal, progress);
      Outcome outcome;
      if (ServerFlags.nameAServer(arguments)) {
        RemoteLoad load = new RemoteLoad(arguments, terminal, progress);
        refuseFileAsTable(operands.getFirst(), () -> load.finds(table), arguments);
        outcome = load.run(table, sources, options.rejects());
      } else {
        try (Wick wick = StoreFlags.open(arguments)) {
          refuseFileAsTable(operands.getFirst(), wick.table(table)::exists, arguments);
          if (Rejects.areWanted(arguments)) {
            wick.refuseToWriteIn(arguments.value(Flag.REJECTS, Path::of, Path.of("")));
          }
          FetchOptions fetching = FetchFlags.options(arguments);
          outcome = wick.table(table).load(sources, options, fetching, terminal.in(), progress);
        }
      }
      progress.clear();
      Outcomes.report(table, outcome, arguments, terminal);
    }
  }

  private static void refuseFileAsTable(String name, BooleanSupplier exists, Arguments arguments) {
    if (name.contains(".") && new File(name).isFile() && !exists.getAsBoolean()) {
      throw arguments.misuse(name + " is a file, but the table's name comes first");
    }
  }

  private static LoadOptions options(
      Arguments arguments, Terminal terminal, ProgressDisplay progress) {
    Path rejects = arguments.value(Flag.REJECTS, Path::of);
    if (rejects != null) {
      Output.checkWritable(rejects);
    }
    Consumer<Rows> keepRejects =
        rows -> {
          progress.clear();
          Rejects.keep(
              rows, rejects == null ? Rejects.beside(null) : Rejects.unused(rejects), terminal);
        };
    return ReadOptions.load(arguments, Rejects.areWanted(arguments) ? keepRejects : null);
  }
}
