package wick.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.read.archive.Input;
import wick.read.archive.WholeInflater;
import wick.read.layout.TextForm;
import wick.read.text.Cells;
import wick.read.text.ChunkReader;
import wick.read.text.FileChunks;
import wick.read.text.StreamChunks;
import wick.read.text.Tokenizer;

/// The chunks of a text file.
final class TextTables implements TableReader {
  /// A chunk was cut within quotes. Everything after it was misread.
  static final class CutInQuotes extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final TextForm form;
  private final ChunkReader chunks;
  private final boolean multiline;

  TextTables(
      Input input,
      TextForm form,
      int chunkBytes,
      boolean multiline,
      WholeInflater inflater,
      DoubleConsumer progress)
      throws IOException {
    this.form = form;
    this.multiline = multiline;
    Path file = input.file();
    this.chunks =
        file != null && form.charset().equals(UTF_8) && !multiline
            ? new FileChunks(file, form.dataOffset(), form.dialect(), chunkBytes, progress)
            : new StreamChunks(
                form.rows(input.open(inflater, progress)), form.dialect(), chunkBytes, multiline);
  }

  @Override
  public @Nullable Table next(Workspace workspace) throws IOException {
    try {
      if (!chunks.next(workspace.chunk)) {
        return null;
      }
    } finally {
      workspace.index = workspace.chunk.index();
    }
    workspace.tokenizer.tokenize(workspace.chunk, form.dialect(), form.cells());
    if (workspace.tokenizer.endsInQuotes() && !multiline) {
      throw new CutInQuotes();
    }
    return new TextTable(workspace.tokenizer);
  }

  @Override
  public void close() throws IOException {
    chunks.close();
  }

  private record TextTable(Tokenizer grid) implements Table {
    @Override
    public int rows() {
      return grid.rows();
    }

    @Override
    public Cells cells(int cell) {
      return grid.cells(cell);
    }

    @Override
    public Cells trimmedCells(int cell) {
      return grid.trimmedCells(cell);
    }

    @Override
    public @Nullable Column typed(int cell) {
      return null;
    }

    @Override
    public boolean isWallTime(int cell) {
      return false;
    }

    @Override
    public int line(int row) {
      return grid.line(row);
    }

    @Override
    public String text(int row) {
      return grid.text(row);
    }

    @Override
    public int lines() {
      return grid.lines();
    }

    @Override
    public List<Tokenizer.Misfit> misfits() {
      return grid.misfits();
    }
  }
}
