package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Text;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;
import wick.data.Zone;
import wick.fetch.Fetch;
import wick.fetch.Remote;
import wick.fetch.Report;
import wick.write.Format;
import wick.write.Output;

/// `wick fetch`
final class FetchCommand implements Command {
  @Override
  public String name() {
    return "fetch";
  }

  @Override
  public String synopsis() {
    return "URL DIR, or wick fetch --list URL";
  }

  @Override
  public String summary() {
    return "Download a file, a listing's files, or a URL with {sym} and {date}";
  }

  @Override
  public String example() {
    return "wick fetch https://api.bitcoincharts.com/v1/csv/ btc --match '*USD.csv.gz'";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.SPAN, Flag.Group.FETCHING, Flag.Group.LISTING);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    boolean listing = arguments.has(Flag.LIST);
    // A DIR is allowed with --list, so that adding the flag previews any fetch.
    List<String> operands = arguments.operands(listing ? 1 : 2, 2);
    String url = operands.getFirst();
    Fetch fetch = FetchFlags.fetch(arguments);
    boolean quiet = arguments.has(Flag.QUIET);
    Consumer<String> notes = quiet ? _ -> {} : terminal::note;
    if (listing) {
      show(fetch.list(url, notes), terminal);
      return;
    }
    String dir = operands.getLast();
    if (dir.isEmpty() || Fetch.isUrl(dir)) {
      throw arguments.misuse("wick fetch needs a folder after its one URL");
    }
    Report report;
    try (ProgressDisplay progress = terminal.progress(quiet)) {
      report = fetch.into(url, Path.of(dir), progress);
    }
    report.notes().forEach(notes);
    terminal.print(
        Text.format(
            "Fetched %s (%s) into %s; %,d unchanged.\n",
            Text.count(report.fresh(), "file"),
            Text.count(report.bytes(), "byte"),
            Text.printable(commonFolder(report.files(), Path.of(dir)).toString()),
            report.unchanged()));
  }

  /// The deepest folder within `dir` that holds all the files.
  private static Path commonFolder(List<Path> files, Path dir) {
    Path folder = requireNonNullElse(files.getFirst().getParent(), dir);
    for (Path file : files) {
      while (!file.startsWith(folder)) {
        folder = requireNonNullElse(folder.getParent(), dir);
      }
    }
    return folder;
  }

  private static void show(List<Remote> files, Terminal terminal) {
    Format format = terminal.isOutputOnScreen() ? Format.TABLE : Format.CSV;
    new Output(format, Zone.UTC, 1).write(rows(files), terminal.out(), _ -> {});
  }

  private static Rows rows(List<Remote> files) {
    Schema schema =
        Schema.of(
            new Field("file", Type.TEXT),
            new Field("time", Type.TIME),
            new Field("size", Type.INTEGER),
            new Field("link", Type.TEXT));
    Batch batch = Batch.empty(schema, new Dictionary());
    batch.resize(files.size());
    for (int row = 0; row < files.size(); row++) {
      Remote file = files.get(row);
      Instant time = file.time();
      ((TextColumn) batch.column("file")).set(row, file.name());
      batch.longs("time")[row] = time == null ? LongColumn.NULL : Times.of(time);
      batch.longs("size")[row] = requireNonNullElse(file.size(), LongColumn.NULL);
      ((TextColumn) batch.column("link")).set(row, file.shownLink());
    }
    return Rows.of(schema, TimeUnit.NANOSECONDS, List.of(batch));
  }
}
