package wick.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Text;
import wick.data.WickException;

/// Reads the flat columns of one Parquet file as batches.
///
/// Any thread may call it, one at a time; pages are decoded ahead on a pool that all files share.
/// Every failure is a [WickException] that leaves naming the file to the caller.
public final class ParquetReader implements AutoCloseable {
  private static final int BATCH_ROWS = 16_384;

  /// A file under this size is read rather than mapped, since only a garbage collection frees a
  /// mapping, and a process may hold just so many.
  private static final long SMALL_FILE_BYTES = 256 << 10;

  /// Its threads are daemons, so it is never closed.
  private static final HardwoodContext CONTEXT = HardwoodContext.create();

  /// Hardwood would log the oddities of a file on standard error. Held so that the level lasts.
  private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

  static {
    HARDWOOD_LOG.setLevel(Level.OFF);
  }

  private final InputFile input;
  private final ParquetFileReader file;
  private final Map<String, FileColumn> columns = new LinkedHashMap<>();
  private final Set<String> unread = new LinkedHashSet<>();
  private @Nullable Selection selection;

  private record Selection(Schema schema, List<Decoder> decoders, ColumnReaders readers) {}

  private ParquetReader(InputFile input, ParquetFileReader file) {
    this.input = input;
    this.file = file;
    List<ColumnSchema> leaves = file.getFileSchema().getColumns();
    Map<String, Integer> uses = new HashMap<>();
    leaves.forEach(leaf -> uses.merge(dottedPath(leaf), 1, Integer::sum));
    for (ColumnSchema leaf : leaves) {
      String name = leaf.fieldPath().topLevelName();
      // Hardwood selects a column by its path, so that must be its own.
      boolean selectable = !name.isBlank() && uses.getOrDefault(name, 0) == 1;
      FileColumn column = selectable ? FileColumn.of(leaf, file.getFileMetaData()) : null;
      if (column == null) {
        unread.add(name);
      } else {
        columns.put(name, column);
      }
    }
  }

  private static String dottedPath(ColumnSchema leaf) {
    return String.join(".", leaf.fieldPath().elements());
  }

  public static ParquetReader open(Path file) {
    InputFile input;
    try {
      input =
          Files.size(file) < SMALL_FILE_BYTES
              ? InputFile.of(ByteBuffer.wrap(Files.readAllBytes(file)))
              : InputFile.of(file);
      input.open();
    } catch (IOException e) {
      throw WickException.io("cannot read the file", e, "check its name and its permissions");
    }
    return guarded(() -> new ParquetReader(input, ParquetFileReader.open(input, CONTEXT)));
  }

  /// The columns that can be read, under their own names. Strings are [Type#TEXT].
  public Schema schema() {
    List<Field> fields = new ArrayList<>();
    columns.forEach((name, column) -> fields.add(new Field(name, column.type())));
    return new Schema(fields);
  }

  /// The columns left out of [#schema], being nested, nameless, named twice or of an unusual type.
  public List<String> unreadColumns() {
    return List.copyOf(unread);
  }

  /// Whether a time column holds what some clock showed, rather than instants.
  public boolean isWallTime(String column) {
    return column(column).isWallTime();
  }

  public long rows() {
    return file.getFileMetaData().numRows();
  }

  /// Chooses what [#next] gives: at least one column, each with its own type, or as a symbol or
  /// text, or as a double if it holds integers. Call it once.
  public void select(Schema wanted, Dictionary symbols) {
    List<Decoder> decoders = new ArrayList<>();
    for (Field field : wanted.fields()) {
      decoders.add(column(field.name()).decoder(field.type(), symbols));
    }
    selection = new Selection(wanted, decoders, guarded(() -> openColumns(wanted.names())));
  }

  private ColumnReaders openColumns(List<String> names) throws IOException {
    for (String name : names) {
      PageCheck.column(input, file.getFileMetaData(), column(name).leaf().columnIndex());
    }
    ColumnProjection projection = ColumnProjection.columns(names.toArray(String[]::new));
    return file.buildColumnReaders(projection).batchSize(BATCH_ROWS).build();
  }

  /// The next rows in a batch that the caller owns, or null after the last.
  public @Nullable Batch next() {
    Selection selected = requireNonNull(selection, "select comes before next");
    return guarded(selected.readers()::nextBatch) ? guarded(() -> decode(selected)) : null;
  }

  private static Batch decode(Selection selected) {
    List<Column> decoded = new ArrayList<>();
    for (int index = 0; index < selected.schema().size(); index++) {
      String name = selected.schema().field(index).name();
      try {
        decoded.add(
            selected.decoders().get(index).decode(selected.readers().getColumnReader(name)));
      } catch (WickException e) {
        throw e.at("column " + Text.quote(name));
      }
    }
    return new Batch(selected.schema(), decoded, selected.readers().getRecordCount());
  }

  private FileColumn column(String name) {
    return requireNonNull(columns.get(name), name);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException _) {
      // Nothing was written, and whatever was read has been checked.
    }
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  /// Damaged bytes surface as any kind of exception, and a mapped file that shrinks as an error.
  private static <T> T guarded(Step<T> step) {
    try {
      return step.run();
    } catch (WickException e) {
      throw e;
    } catch (IOException | RuntimeException | InternalError e) {
      throw damaged(e);
    }
  }

  private static WickException damaged(Throwable cause) {
    String message = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    String detail = message.replaceFirst("^\\[.*?\\] ", ""); // Hardwood's own name for the file
    return new WickException(
        "the Parquet file is damaged, cut short or of an unsupported kind ("
            + Text.printable(detail)
            + ")",
        "download or export it again, unencrypted and with snappy, zstd, gzip or lz4",
        cause);
  }
}
