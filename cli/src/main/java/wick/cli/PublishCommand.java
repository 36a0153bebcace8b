package wick.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wick.cli.publish.Publisher;
import wick.data.Batch;
import wick.data.Progress;
import wick.data.Text;
import wick.data.WickException;
import wick.options.ReadOptions;
import wick.read.Feed;
import wick.read.archive.Input;
import wick.read.archive.Inputs;
import wick.read.layout.Hints;

/// `wick publish`
final class PublishCommand implements Command {
  @Override
  public String words() {
    return "publish";
  }

  @Override
  public String synopsis() {
    return "TABLE FILE";
  }

  @Override
  public String summary() {
    return "Send a CSV file, or - as it comes, to a table on a server";
  }

  @Override
  public String example() {
    return "wick publish trades trades.csv";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.REMOTE);
  }

  @Override
  public List<Flag> moreFlags() {
    return List.of(
        Flag.STAMP_TIME,
        Flag.INPUT_COLUMNS,
        Flag.INPUT_TZ,
        Flag.TIME_FORMAT,
        Flag.TIME_UNIT,
        Flag.DECIMAL,
        Flag.ENCODING,
        Flag.SKIP_BAD_ROWS,
        Flag.REJECTS);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> operands = arguments.operands(2, 2);
    Hints hints = ReadOptions.hints(arguments);
    RejectsLog log =
        Rejects.areWanted(arguments)
            ? new RejectsLog(arguments.value(Flag.REJECTS, Path::of))
            : null;
    Publisher publisher =
        new Publisher(
            ServerFlags.client(arguments, terminal),
            operands.getFirst(),
            arguments.has(Flag.STAMP_TIME));
    Job job = new Job(publisher, hints, log);
    try (ProgressDisplay progress = terminal.progress(arguments.has(Flag.QUIET))) {
      if (operands.getLast().equals(Inputs.STANDARD_INPUT)) {
        job.stream(terminal.in());
      } else {
        job.files(operands.getLast(), progress);
      }
    } finally {
      if (log != null) {
        log.report(terminal);
      }
    }
    if (!arguments.has(Flag.QUIET)) {
      terminal.note(
          Text.format(
              "Published %s to %s.", Text.count(publisher.stored(), "row"), operands.getFirst()));
      String pipeline = publisher.form().heldBy();
      if (pipeline != null && publisher.stored() > 0) {
        terminal.note(
            Text.format(
                "Queries see new rows after a rollover. To force one: wick pipeline --rollover %s --include-today",
                Text.printable(pipeline)));
      }
    }
  }

  /// Apart, so that other commands load none of it.
  private record Job(Publisher publisher, Hints hints, @Nullable RejectsLog log) {
    void stream(InputStream in) {
      Feed feed = feed(Input.standingFor("stdin"), log == null ? null : log::add);
      publisher.publish(sink -> feed.read(in, true, sink));
    }

    /// A zip or a folder may have several. All are checked before any is sent.
    void files(String source, Progress progress) {
      try (Inputs inputs = new Inputs(InputStream.nullInputStream())) {
        List<Input> files =
            inputs.files(List.of(source)).stream()
                .flatMap(file -> inputs.open(file).stream())
                .toList();
        if (files.isEmpty()) {
          throw new WickException("there are no data files in " + source, "check the path");
        }
        progress.begin(
            Progress.Stage.READING, 2 * files.stream().mapToLong(Input::diskBytes).sum());
        files.forEach(file -> read(file, log == null ? null : log::add, progress, _ -> {}));
        for (Input file : files) {
          publisher.publish(sink -> read(file, log == null ? null : _ -> {}, progress, sink));
        }
      }
    }

    private void read(
        Input file, @Nullable Consumer<Batch> rejects, Progress progress, Consumer<Batch> sink) {
      if (file.isParquet()) {
        throw new WickException("this is Parquet, not CSV", "use wick load").at(file.name());
      }
      try (InputStream in =
          file.open(null, share -> progress.advance(Math.round(share * file.diskBytes())))) {
        feed(file, rejects).read(in, false, sink);
      } catch (IOException e) {
        throw file.failure(e).at(file.name());
      }
    }

    private Feed feed(Input input, @Nullable Consumer<Batch> rejects) {
      return new Feed(input, publisher.form().declared(), hints, rejects).offeringToSkip();
    }
  }
}
