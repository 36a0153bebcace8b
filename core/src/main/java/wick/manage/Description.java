package wick.manage;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.data.Field;
import wick.data.Names;
import wick.data.Times;
import wick.data.Type;
import wick.store.Backlog;
import wick.store.Snapshot;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.Tally;

/// One version of a table, in plain values that can be sent as JSON.
///
/// @param holds ticks, bars or reference rows, in words
/// @param first null if the table is empty or has no time, as is `last`
/// @param repeats what becomes of a row that comes again, in words
/// @param symbols the first few of the `symbolCount` that there are, or all; none without a time
public record Description(
    String table,
    long version,
    String holds,
    long rows,
    @Nullable Instant first,
    @Nullable Instant last,
    long bytes,
    int files,
    String partitions,
    String repeats,
    List<String> by,
    Backlog live,
    List<ColumnUse> columns,
    int symbolCount,
    List<SymbolSpan> symbols) {
  private static final int FEW_SYMBOLS = 20;

  /// A column and what it is for.
  public record ColumnUse(String name, String type, List<String> roles) {}

  /// The rows of one symbol.
  public record SymbolSpan(String sym, long rows, Instant first, Instant last) {}

  public static Description of(Snapshot table, boolean allSymbols) {
    TableDefinition definition = table.definition();
    TableForm form = definition.form();
    Map<String, Tally> symbols = form.symbol() == null ? Map.of() : table.symbols();
    Tally total = form.time() == null ? null : table.total();
    return new Description(
        table.name().toString(),
        table.version(),
        holds(definition),
        table.rows(),
        total == null ? null : Times.toInstant(total.first()),
        total == null ? null : Times.toInstant(total.last()),
        table.bytes(),
        table.files().size(),
        form.partitioning().toString(),
        definition.key() != null
            ? "a later row replaces one with its key"
            : definition.append() ? "kept" : "loaded once",
        definition.by(),
        table.backlog(),
        form.stored().fields().stream().map(field -> use(field, definition)).toList(),
        symbols.size(),
        symbols.entrySet().stream()
            .limit(total == null ? 0 : allSymbols ? symbols.size() : FEW_SYMBOLS)
            .map(entry -> span(entry.getKey(), entry.getValue()))
            .toList());
  }

  private static String holds(TableDefinition definition) {
    BarShape bars = definition.bars();
    if (definition.form().time() == null) {
      return "reference rows";
    }
    return bars == null
        ? "ticks"
        : "bars of "
            + requireNonNullElse(bars.length(), "unknown length")
            + ", labelled by their "
            + lower(bars.label());
  }

  private static ColumnUse use(Field field, TableDefinition definition) {
    TableForm form = definition.form();
    String name = form.viewName(field.name());
    Map<String, Boolean> roles = new LinkedHashMap<>();
    roles.put("time", name.equals(Names.TIME));
    roles.put("symbol", name.equals(Names.SYM));
    roles.put("price", name.equals(form.price()));
    roles.put("size", name.equals(form.size()));
    roles.put("tag", form.tags().contains(name));
    roles.put(
        "key",
        definition.key() != null
            && (definition.key().contains(name)
                || name.equals(Names.TIME)
                || form.series().contains(name)));
    roles.values().removeIf(has -> !has);
    return new ColumnUse(
        field.name(),
        lower(field.type()) + (field.type() == Type.TIME ? " in " + lower(form.timeUnit()) : ""),
        List.copyOf(roles.keySet()));
  }

  private static SymbolSpan span(String symbol, Tally tally) {
    return new SymbolSpan(
        symbol, tally.rows(), Times.toInstant(tally.first()), Times.toInstant(tally.last()));
  }

  private static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
