package wick.query;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;
import wick.read.layout.Headers;
import wick.store.Partitioning;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.StoredFile;
import wick.store.TableForm;

/// The columns of a table.
public final class TableColumns implements QuerySource {
  private final Snapshot table;
  private final Resources resources;
  private final Dictionary symbols = new Dictionary();
  private Schema schema;

  public TableColumns(Snapshot table, Resources resources) {
    this.table = table;
    this.resources = resources;
    this.schema = table.form().view();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Dictionary symbols() {
    return symbols;
  }

  @Override
  public Resources resources() {
    return resources;
  }

  @Override
  public String find(String typed, String flag) {
    return find(table.form(), typed, flag);
  }

  /// The column of a table's view that `typed` means. The time and the symbol are also known by the
  /// names that they have in the table's files.
  public static String find(TableForm form, String typed, String flag) {
    boolean renamed = typed.equals(form.time()) || typed.equals(form.symbol());
    return renamed ? form.viewName(typed) : QuerySource.find(form.shown(), typed, flag);
  }

  @Override
  public String numbers(String typed, String flag) {
    String name = Headers.resolve(typed, schema);
    if (name == null || !table.form().view().field(name).type().isNumber()) {
      throw new WickException(
          Text.format(
              "the table %s has no column %s of numbers, only %s",
              table.name(), Text.quote(typed), String.join(", ", table.form().shown().names())),
          "choose one with " + flag);
    }
    return name;
  }

  @Override
  public boolean alwaysHas(String column) {
    return schema.has(column);
  }

  @Override
  public void require(String column, Type type) {
    schema = schema.with(new Field(column, type));
  }

  @Override
  public boolean holdsBars() {
    return table.definition().bars() != null;
  }

  @Override
  public String defaultPrice() {
    return requireNonNullElse(table.form().price(), Names.PRICE);
  }

  @Override
  public @Nullable String sizeFor(String price) {
    String size = table.form().size();
    return size != null || price.equals(table.form().price())
        ? size
        : QuerySource.super.sizeFor(price);
  }

  @Override
  public Selection resolve(Selection asked) {
    if (asked.session() != null || !asked.span().equals(Span.ALL)) {
      requireTimes();
    }
    return QuerySource.super.resolve(asked);
  }

  void requireTimes() {
    if (table.form().time() == null) {
      throw new UsageException(
          table.name() + " is a reference table, and has no times",
          "select its rows with no span, or load it into another table with --stamp-time");
    }
  }

  /// The files that may have rows which pass the selection's tests of the partition column.
  public List<StoredFile> files(Selection selection, Zone zone) {
    Partitioning partitioning = table.form().partitioning();
    List<Condition> tests =
        selection.where().stream()
            .filter(
                test -> partitioning.isByColumn() && test.column().equals(partitioning.column()))
            .toList();
    List<StoredFile> files = table.files();
    if (tests.isEmpty()) {
      return files;
    }
    Schema column = Schema.of(new Field(partitioning.column(), Type.SYMBOL));
    int[] codes = files.stream().mapToInt(file -> symbols.code(file.partition())).toArray();
    Batch values = new Batch(column, List.of(new SymbolColumn(symbols, codes)), codes.length);
    boolean[] passes = RowTest.mark(values, Filters.ofConditions(tests, column, zone));
    return IntStream.range(0, passes.length)
        .filter(file -> passes[file])
        .mapToObj(files::get)
        .toList();
  }

  /// Refuses symbols of which the table has none, and gives a note for each other that it lacks.
  public List<String> checkSymbols(List<String> asked) {
    Set<String> missing = new HashSet<>(asked);
    for (StoredFile file : table.files().reversed()) {
      missing.removeIf(symbol -> file.symbols().contains(symbol));
    }
    return missing.isEmpty() ? List.of() : Notes.ofMissingSymbols(asked, table.symbols().keySet());
  }
}
