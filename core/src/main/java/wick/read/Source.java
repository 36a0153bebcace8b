package wick.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import wick.data.Dictionary;
import wick.data.Parallel;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Type;
import wick.data.WickException;
import wick.read.archive.Delivery;
import wick.read.archive.Input;
import wick.read.archive.Inputs;
import wick.read.layout.Hints;
import wick.read.layout.Origin;
import wick.read.layout.Plans;
import wick.read.layout.Reading;

/// Files of ticks, each with its plan. One thread uses a source; it starts others to scan.
public final class Source implements AutoCloseable {
  private final Inputs inputs;
  private final List<Reading> readings;
  private final List<String> blank;
  private final Resources resources;
  private final Guesses guesses;
  private final Dictionary symbols;

  private Source(
      Inputs inputs,
      List<Reading> readings,
      List<String> blank,
      Resources resources,
      Dictionary symbols) {
    this.symbols = symbols;
    this.inputs = inputs;
    this.readings = readings;
    this.blank = blank;
    this.resources = resources;
    this.guesses = new Guesses(readings);
  }

  /// Finds and plans the files. `sources` are files, folders, globs, or `-` for `standardInput`.
  public static Source open(
      List<String> sources, Hints hints, InputStream standardInput, Resources resources) {
    Inputs inputs = new Inputs(standardInput);
    return plan(
        inputs,
        () -> Parallel.map(inputs.files(sources), resources.threads(), inputs::open),
        String.join(", ", sources),
        hints,
        resources);
  }

  /// Plans files that came from elsewhere.
  public static Source open(Delivery delivery, Hints hints, Resources resources) {
    Inputs inputs = new Inputs(InputStream.nullInputStream());
    return plan(
        inputs,
        () -> Parallel.map(inputs.files(delivery), resources.threads(), inputs::open),
        "what was sent",
        hints,
        resources);
  }

  private static Source plan(
      Inputs inputs,
      Supplier<List<List<Input>>> opening,
      String origin,
      Hints hints,
      Resources resources) {
    try {
      List<Input> found = new ArrayList<>();
      opening.get().forEach(found::addAll);
      if (found.isEmpty()) {
        throw Inputs.noneIn(origin);
      }
      List<Reading> readings = Plans.of(found, hints, resources.threads());
      Set<Input> blank = new LinkedHashSet<>(found);
      readings.forEach(reading -> blank.remove(reading.input()));
      return new Source(
          inputs, readings, blank.stream().map(Input::name).toList(), resources, new Dictionary());
    } catch (RuntimeException e) {
      inputs.close();
      throw e;
    }
  }

  /// The plan of each file that is not blank.
  public List<Reading> readings() {
    return readings;
  }

  /// A source for each file, with this one's dictionary. They last until this one is closed.
  public List<Source> eachFile() {
    return readings.stream()
        .map(reading -> new Source(inputs, List.of(reading), List.of(), resources, symbols))
        .toList();
  }

  /// The names of the side files that were passed over.
  public List<String> skipped() {
    return inputs.skipped();
  }

  /// The names of the files that hold nothing.
  public List<String> blank() {
    return blank;
  }

  /// Whether `file` is one of those that this reads.
  public boolean reads(Path file) {
    try {
      for (Reading reading : Files.exists(file) ? readings : List.<Reading>of()) {
        if (Files.isSameFile(file, reading.input().diskFile())) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw WickException.io("cannot read " + file, e, "check the path and its permissions");
    }
  }

  public Resources resources() {
    return resources;
  }

  /// The dictionary of every symbol column that a scan gives.
  public Dictionary symbols() {
    return symbols;
  }

  /// Every column of any file. A scan that throws [Replanned] may have widened some types.
  public Schema schema() {
    return guesses.schema();
  }

  /// Whether a column is taken for numbers only because its first values are.
  public boolean isGuessedNumeric(String column) {
    return schema().field(column).type().isNumber()
        && readings.stream()
            .anyMatch(
                reading -> reading.column(column) instanceof Origin.Cell cell && cell.guessed());
  }

  /// Reads a column as `type` from now on. A cell that is not of that type makes its row bad.
  public void require(String column, Type type) {
    guesses.require(column, type);
  }

  /// The same, where an id or a code that a double would change is not of that type either.
  public void keep(String column, Type type) {
    guesses.keep(column, type);
  }

  /// Reads a column as `type` at the narrowest.
  public void widen(String column, Type type) {
    guesses.widen(column, type);
  }

  /// Reads every file, giving each thread a sink. A column that a file lacks is null there.
  ///
  /// @param columns the columns to read from the file at each place; `time` and `sym` come first
  /// @param inTurn whether each sink must get whole files, one after another, in the order of lines
  /// @throws Replanned if a guess proved wrong
  public ScanReport scan(
      IntFunction<Schema> columns,
      boolean skipBadRows,
      boolean inTurn,
      Progress progress,
      Supplier<Sink> sinks) {
    return new Scan(this, guesses, columns, skipBadRows, progress).run(sinks, inTurn);
  }

  @Override
  public void close() {
    inputs.close();
  }
}
