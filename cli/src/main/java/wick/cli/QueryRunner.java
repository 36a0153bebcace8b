package wick.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import wick.Result;
import wick.Table;
import wick.Wick;
import wick.data.UsageException;
import wick.options.QueryOptions;
import wick.options.ReadOptions;
import wick.query.Answer;
import wick.query.FileQueries;
import wick.query.Query;
import wick.query.ReadPolicy;
import wick.read.ScanReport;
import wick.read.Source;
import wick.write.Output;

/// What `bars` and `ticks` share: read the files or the table, answer the query, write the result.
record QueryRunner(Query query, Arguments arguments, Terminal terminal) {
  void run() {
    if (arguments.has(Flag.CLOSED_ONLY) && !arguments.has(Flag.FOLLOW)) {
      throw new UsageException("--closed-only is for bars that are followed", "add --follow");
    }
    if (arguments.has(Flag.FOLLOW) || ServerFlags.nameAServer(arguments)) {
      fromServer();
      return;
    }
    try (Wick wick = StoreFlags.open(arguments)) {
      for (Flag flag : List.of(Flag.OUTPUT, Flag.REJECTS)) {
        Path written = arguments.value(flag, Path::of);
        if (written != null) {
          wick.refuseToWriteIn(written);
        }
      }
      String table = arguments.text(Flag.TABLE);
      if (table == null) {
        fromFiles();
      } else {
        fromTable(wick.table(table));
      }
    }
  }

  private void fromServer() {
    if (!arguments.has(Flag.TABLE)) {
      throw new UsageException(
          "a server answers only from its tables",
          "name one with --table; wick load --url sends files there");
    }
    refuseFiles();
    if (arguments.has(Flag.FOLLOW)) {
      new Follower(arguments, terminal).run();
    } else {
      new RemoteQuery(query, arguments, terminal)
          .run(Destination.of(arguments, query.zone(), terminal));
    }
  }

  private void refuseFiles() {
    if (!arguments.operands(0, Integer.MAX_VALUE).isEmpty()) {
      throw new UsageException(
          "both --table and files are given", "give one or the other, or load the files first");
    }
    for (Flag flag : Flag.values()) {
      if ((flag.group == Flag.Group.READING || flag.group == Flag.Group.ROWS)
          && arguments.has(flag)) {
        throw new UsageException(
            flag + " is for reading files, and a table has been read already",
            "give it to wick load");
      }
    }
  }

  private void fromTable(Table table) {
    refuseFiles();
    Destination destination = Destination.of(arguments, query.zone(), terminal);
    try (ProgressDisplay progress = terminal.progress(arguments.has(Flag.QUIET));
        Result result = table.query(query, QueryOptions.asOf(arguments, query.zone()))) {
      write(result.take(), destination, progress);
    }
  }

  private void fromFiles() {
    List<String> sources = arguments.operands(1, Integer.MAX_VALUE);
    if (arguments.has(Flag.AS_OF)) {
      throw new UsageException("only a table has versions for --as-of", "name one with --table");
    }
    Destination destination = Destination.of(arguments, query.zone(), terminal);
    Path rejects = arguments.value(Flag.REJECTS, Path::of);
    if (rejects != null) {
      Output.checkWritable(rejects);
    }
    ReadPolicy policy = new ReadPolicy(Rejects.areWanted(arguments), arguments.has(Flag.APPEND));
    try (Source source =
            Source.open(
                sources, ReadOptions.hints(arguments), terminal.in(), arguments.resources());
        ProgressDisplay progress = terminal.progress(arguments.has(Flag.QUIET))) {
      Stream.of(destination.file(), rejects)
          .filter(Objects::nonNull)
          .forEach(written -> refuseToReplace(source, written));
      try (Answer answer = FileQueries.answer(source, query, policy, progress)) {
        progress.clear();
        ScanReport report = requireNonNull(answer.report());
        if (report.badRows() > 0) {
          Rejects.keep(
              report.rejects(),
              rejects != null ? rejects : Rejects.beside(destination.file()),
              terminal);
        }
        write(answer, destination, progress);
      }
    }
  }

  private void write(Answer answer, Destination destination, ProgressDisplay progress) {
    if (!arguments.has(Flag.QUIET)) {
      answer.notes().forEach(terminal::note);
    }
    destination.write(answer, terminal, progress);
    if (arguments.has(Flag.EXPLAIN)) {
      progress.clear();
      terminal.note(answer.explanation().get());
    }
  }

  private static void refuseToReplace(Source source, Path written) {
    if (source.reads(written)) {
      throw new UsageException(
          "the output would replace " + written + ", which is among the files to read",
          "write to another folder or, if it is the result of an earlier run, delete it first");
    }
  }
}
