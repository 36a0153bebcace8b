package wick.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import wick.bars.Fill;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Zone;
import wick.read.Source;
import wick.read.layout.Hints;
import wick.sort.Order;
import wick.testing.Values;

/// Some files to query, in a folder of their own that goes when this is closed.
final class Folder implements AutoCloseable {
  static final ReadPolicy SKIP_BAD_ROWS = new ReadPolicy(true, false);
  static final ReadPolicy APPEND = new ReadPolicy(false, true);
  static final Query TICKS = query(Selection.ALL, Zone.UTC, null);

  /// An answer, read to its end. A reject is its file, line, cause and text.
  record Result(List<List<Object>> rows, List<List<Object>> rejects, List<String> notes) {}

  private final Path path;
  private final List<Path> files = new ArrayList<>();
  private Hints hints = Hints.NONE;

  Folder() {
    try {
      path = Files.createTempDirectory("ticks");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Query query(Selection selection, Zone zone, BarRequest bars) {
    return new Query(selection, zone, List.of(), bars, false, List.of(), Order.SYM, Query.NO_LIMIT);
  }

  static Query bars(String every, ZoneId zone) {
    BarRequest request =
        new BarRequest(Interval.parse(every), 0, Edge.START, Fill.NONE, null, null);
    return query(Selection.ALL, Zone.of(zone), request);
  }

  /// Compresses the text if `name` ends in `.gz`.
  void add(String name, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    add(name, name.endsWith(".gz") ? Archives.gzip(bytes) : bytes);
  }

  void add(String name, byte[] bytes) {
    try {
      files.add(Files.write(path.resolve(name), bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Says what `--input-tz` and `--input-every` would. Either may be null.
  void hint(ZoneId zone, Interval barLength) {
    Zone given = zone == null ? null : Zone.of(zone);
    hints =
        new Hints(null, List.of(), given, null, null, null, null, Map.of(), barLength, null, null);
  }

  List<List<Object>> rows(Query query, Resources resources) {
    return ask(query, ReadPolicy.STRICT, resources).rows();
  }

  Result ask(Query query, ReadPolicy policy, Resources resources) {
    List<String> names = files.stream().map(Path::toString).toList();
    try (Source source = Source.open(names, hints, InputStream.nullInputStream(), resources);
        Answer answer = FileQueries.answer(source, query, policy, Progress.NONE)) {
      return new Result(
          Values.of(answer.rows()), Values.of(answer.report().rejects()), answer.notes());
    }
  }

  @Override
  public void close() {
    try {
      for (Path file : files) {
        Files.delete(file);
      }
      Files.delete(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
