package wick.cli;

import java.nio.file.Path;
import java.util.List;
import wick.cli.sample.SampleData;
import wick.data.Progress;
import wick.data.Text;

/// `wick generate`
final class GenerateCommand implements Command {
  @Override
  public String words() {
    return "generate";
  }

  @Override
  public String synopsis() {
    return "DIR";
  }

  @Override
  public String summary() {
    return "Write a year of invented FX quotes, as 24 zips and a Data.toml";
  }

  @Override
  public String example() {
    return "wick generate sample --density 10";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.SAMPLE);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    generate(Path.of(arguments.operands(1, 1).getFirst()), arguments, terminal);
  }

  /// Returns the folder of zips.
  static Path generate(Path dir, Arguments arguments, Terminal terminal) {
    SampleData sample =
        new SampleData(
            arguments.value(Flag.SEED, Long::parseLong, SampleData.DEFAULT_SEED),
            arguments.value(Flag.DENSITY, Double::parseDouble, 1.0));
    SampleData.Written written;
    try (ProgressDisplay progress = terminal.progress(arguments.has(Flag.QUIET))) {
      progress.begin(Progress.Stage.GENERATING, 24);
      written = sample.writeTo(dir, arguments.resources().threads(), _ -> progress.advance(1));
    }
    terminal.print(
        Text.format(
            "Wrote %s of two invented currency pairs, as %s in %s.\n",
            Text.count(written.ticks(), "quote"),
            Text.count(written.files(), "zip"),
            Text.printable(written.folder().toString())));
    return written.folder();
  }
}
