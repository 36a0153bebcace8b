package wick.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Limits;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;
import wick.read.archive.Input;
import wick.read.layout.Declared;
import wick.read.layout.DeclaredPlan;
import wick.read.layout.Hints;
import wick.read.layout.TextForm;
import wick.read.text.Chunk;
import wick.read.text.ChunkReader;
import wick.read.text.StreamChunks;
import wick.read.text.Tokenizer;

/// Reads text whose columns a table has declared: once, in order, and in little memory.
///
/// It cuts and decodes as a [Source] does. But a source reads files, guesses their columns and may
/// start again, while a feed takes any stream, keeps the table's names, and gives each row as soon
/// as it is whole.
public final class Feed {
  private static final int CHUNK_BYTES = 256 << 10;

  private final Input input;
  private final Declared declared;
  private final Hints hints;
  private final @Nullable Consumer<Batch> rejects;
  private String otherRemedy = "";

  /// @param input names the text in messages
  /// @param rejects takes the bad rows as [ScanReport#rejects] has them; null if one is a failure
  public Feed(Input input, Declared declared, Hints hints, @Nullable Consumer<Batch> rejects) {
    this.input = input;
    this.declared = declared;
    this.hints = hints;
    this.rejects = rejects;
  }

  /// For a caller that has the flag, which a bad row's message then names.
  public Feed offeringToSkip() {
    otherRemedy = Scan.OR_SKIP;
    return this;
  }

  /// Gives `sink` the rows of `in`, up to a bad one. It must not keep a batch. The caller closes
  /// `in`.
  ///
  /// @param live whether to plan from the first row that comes, rather than wait for many
  public void read(InputStream in, boolean live, Consumer<Batch> sink) {
    try {
      InputStream text = DeclaredPlan.asUtf8(in, hints);
      ByteArrayOutputStream head = new ByteArrayOutputStream();
      DeclaredPlan plan = plan(text, live, head);
      if (plan != null) {
        InputStream whole =
            new SequenceInputStream(new ByteArrayInputStream(head.toByteArray()), text);
        decode(plan.form().rows(whole), plan, sink);
      }
    } catch (IOException e) {
      throw input.failure(e).at(input.name());
    }
  }

  /// Reads into `head` until it has a row of data. Null if the text has none.
  private @Nullable DeclaredPlan plan(InputStream text, boolean live, ByteArrayOutputStream head)
      throws IOException {
    byte[] room = new byte[CHUNK_BYTES];
    while (head.size() <= 2 * Limits.LINE_BYTES) {
      int count = live ? text.read(room) : text.readNBytes(room, 0, room.length);
      boolean ended = count < (live ? 0 : room.length);
      head.write(room, 0, Math.max(count, 0));
      try {
        DeclaredPlan plan = DeclaredPlan.of(input, head.toByteArray(), ended, declared, hints);
        if (plan != null || ended) {
          return plan;
        }
      } catch (WickException e) {
        throw e instanceof UsageException ? e : e.at(input.name());
      }
    }
    throw new WickException("no row ends near its start", "check that it is text with a row a line")
        .at(input.name());
  }

  private void decode(InputStream rows, DeclaredPlan plan, Consumer<Batch> sink)
      throws IOException {
    TextForm form = plan.form();
    ChunkReader chunks = StreamChunks.asTheyCome(rows, form.dialect(), CHUNK_BYTES);
    DeclaredDecoder decoder =
        new DeclaredDecoder(plan, declared.time(), requireNonNullElse(hints.zone(), Zone.UTC));
    Chunk chunk = new Chunk();
    Tokenizer grid = new Tokenizer();
    for (long line = form.dataLine() + 1; chunks.next(chunk); line += grid.lines()) {
      grid.tokenize(chunk, form.dialect(), form.cells());
      List<BadRow> bad = new ArrayList<>();
      Batch good = decoder.decode(grid, bad);
      List<BadRow> dropped = List.copyOf(bad);
      bad.removeIf(row -> form.isFiller(row.text()));
      bad.sort(Comparator.comparingInt(BadRow::line));
      if (!bad.isEmpty() && rejects == null) {
        BadRow first = bad.getFirst();
        good.resize(goodRowsAbove(first.line(), grid, dropped));
        give(good, sink);
        input.verify();
        throw new WickException(first.problem(), first.remedy() + otherRemedy)
            .at(input.name() + ":" + (line + first.line()));
      }
      if (!bad.isEmpty()) {
        requireNonNull(rejects).accept(numbered(bad, line));
      }
      give(good, sink);
    }
  }

  private static int goodRowsAbove(int line, Tokenizer grid, List<BadRow> dropped) {
    Set<Integer> lines = dropped.stream().map(BadRow::line).collect(Collectors.toSet());
    return (int)
        IntStream.range(0, grid.rows())
            .map(grid::line)
            .filter(own -> own < line && !lines.contains(own))
            .count();
  }

  private static void give(Batch rows, Consumer<Batch> sink) {
    if (rows.rows() > 0) {
      sink.accept(rows);
    }
  }

  private Batch numbered(List<BadRow> bad, long firstLine) {
    Batch rows = ScanReport.toBatch(input.name(), bad);
    ScanReport.countLinesFrom(firstLine, rows);
    return rows;
  }
}
