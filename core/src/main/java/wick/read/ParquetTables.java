package wick.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;
import wick.data.TextColumn;
import wick.data.Type;
import wick.parquet.ParquetReader;
import wick.read.layout.Origin;
import wick.read.layout.Reading;
import wick.read.text.Cells;
import wick.read.text.Tokenizer;

/// The chunks of a Parquet file. A row's number stands for its line.
final class ParquetTables implements TableReader {
  private final ParquetReader reader;
  private final Schema stored;
  private final DoubleConsumer progress;
  private int nextIndex;

  ParquetTables(Reading reading, Schema wanted, Dictionary symbols, DoubleConsumer progress) {
    this.reader = ParquetReader.open(requireNonNull(reading.input().file()));
    this.stored = reader.schema();
    this.progress = progress;
    try {
      reader.select(columnsFor(reading, wanted), symbols);
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  private Schema columnsFor(Reading reading, Schema wanted) {
    Map<Integer, Field> fields = new TreeMap<>();
    IntConsumer asStored = cell -> fields.putIfAbsent(cell, stored.field(cell));
    for (Field field : wanted.fields()) {
      switch (reading.column(field.name())) {
        case Origin.Cell cell ->
            fields.put(cell.cell(), converted(stored.field(cell.cell()), field.type()));
        case Origin.Scaled scaled -> asStored.accept(scaled.cell());
        case Origin.Time time ->
            IntStream.of(time.cell(), time.dateCell()).filter(cell -> cell >= 0).forEach(asStored);
        case Origin.Constant _, Origin.Stamp _ -> {}
        case null -> {}
      }
    }
    if (reading.trades() != null) {
      asStored.accept(reading.trades().cell());
    }
    return new Schema(List.copyOf(fields.values()));
  }

  /// Has the Parquet reader do the conversions that it can. Others go through text.
  private static Field converted(Field field, Type wanted) {
    boolean direct = wanted == Type.SYMBOL || field.type().widen(wanted) == wanted;
    return direct ? new Field(field.name(), wanted) : field;
  }

  @Override
  public synchronized @Nullable Table next(Workspace workspace) {
    workspace.index = nextIndex++;
    Batch batch = reader.next();
    if (batch == null) {
      return null;
    }
    progress.accept((double) batch.rows() / reader.rows());
    return new ParquetTable(batch);
  }

  @Override
  public synchronized void close() {
    reader.close();
  }

  private final class ParquetTable implements Table {
    private final Batch batch;

    ParquetTable(Batch batch) {
      this.batch = batch;
    }

    @Override
    public int rows() {
      return batch.rows();
    }

    @Override
    public Column typed(int cell) {
      return batch.column(stored.field(cell).name());
    }

    @Override
    public boolean isWallTime(int cell) {
      return reader.isWallTime(stored.field(cell).name());
    }

    @Override
    public Cells cells(int cell) {
      if (typed(cell) instanceof TextColumn text) {
        return Cells.of(text, rows());
      }
      int index = batch.schema().indexOf(stored.field(cell).name());
      TextColumn text = new TextColumn();
      text.reserve(rows());
      for (int row = 0; row < rows(); row++) {
        text.set(row, batch.text(index, row));
      }
      return Cells.of(text, rows());
    }

    @Override
    public Cells trimmedCells(int cell) {
      return cells(cell);
    }

    @Override
    public int line(int row) {
      return row;
    }

    @Override
    public String text(int row) {
      return IntStream.range(0, batch.schema().size())
          .mapToObj(index -> batch.text(index, row))
          .collect(joining(","));
    }

    @Override
    public int lines() {
      return rows();
    }

    @Override
    public List<Tokenizer.Misfit> misfits() {
      return List.of();
    }
  }
}
