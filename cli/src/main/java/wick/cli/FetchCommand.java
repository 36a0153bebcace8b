package wick.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.fetch.Fetch;
import wick.fetch.Remote;
import wick.fetch.Report;

/// `wick fetch`
final class FetchCommand implements Command {
  @Override
  public String words() {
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
    Fetch fetch = new Fetch(FetchFlags.options(arguments));
    boolean quiet = arguments.has(Flag.QUIET);
    Consumer<String> notes = quiet ? _ -> {} : terminal::note;
    if (listing) {
      Destination.show(listing(fetch.list(url, notes)).rows(), arguments, terminal);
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

  private static Listing listing(List<Remote> files) {
    Listing listing =
        new Listing(
            new Field("file", Type.TEXT),
            new Field("time", Type.TIME),
            new Field("size", Type.INTEGER),
            new Field("link", Type.TEXT));
    for (Remote file : files) {
      Instant time = file.time();
      listing.add(file.name(), time == null ? null : Times.of(time), file.size(), file.shownLink());
    }
    return listing;
  }
}
