package wick.flux.library;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxType;

/// `csv.from`, which reads annotated CSV from a string, and never from a file or a URL.
public final class CsvSource {
  private final Map<String, List<String>> annotations = new HashMap<>();
  private final Map<List<Object>, Part> parts = new LinkedHashMap<>();
  private final Allowance.Hold hold;
  private List<String> header = List.of();
  private int block;
  private boolean blockHasRows;

  private record Part(TableHead head, List<Map<String, @Nullable Object>> rows) {}

  private CsvSource(Allowance.Hold hold) {
    this.hold = hold;
  }

  public static void register(Builtins builtins) {
    builtins.define("csv.from", "csv?, mode?, file?, url?", CsvSource::from);
  }

  private static TableStream from(Args args) {
    if (args.has("file") || args.has("url")) {
      throw new UsageException(
          "a script cannot read a file or a URL", "give the text itself as csv:");
    }
    String text = args.string("csv");
    boolean raw = args.choice("mode", "annotations", "raw").equals("raw");
    Allowance allowance = args.run().allowance();
    return Regrouping.of(
        allowance,
        groups -> {
          try (Allowance.Hold hold = allowance.hold()) {
            CsvSource source = new CsvSource(hold);
            for (List<String> line : lines(text)) {
              source.read(line, raw);
            }
            source.endBlock();
            source
                .parts
                .values()
                .forEach(part -> groups.add(FluxTable.ofRows(part.head(), part.rows())));
          }
        });
  }

  private void read(List<String> line, boolean raw) {
    if (line.size() == 1 && line.getFirst().isBlank()) {
      return;
    } else if (!raw && line.getFirst().strip().startsWith("#")) {
      endBlock();
      annotations.put(line.getFirst().strip(), line);
    } else if (!header.isEmpty()) {
      blockHasRows = true;
      Map<String, @Nullable Object> row = new HashMap<>();
      partOf(line, row).rows().add(row);
    } else if (!raw && !annotations.containsKey("#datatype")) {
      throw new UsageException("the CSV has no #datatype line", "add one, or give mode: \"raw\"");
    } else if (Set.copyOf(line).size() < line.size() || line.size() > Limits.COLUMNS) {
      throw new UsageException(
          "the CSV repeats a column's name, or has too many", "check its header");
    } else {
      header = line;
    }
  }

  /// A block with no rows is an empty table, whose key is in the defaults.
  private void endBlock() {
    if (!header.isEmpty()) {
      if (!blockHasRows) {
        partOf(Collections.nCopies(header.size(), ""), new HashMap<>());
      }
      annotations.clear();
      header = List.of();
      blockHasRows = false;
      block++;
    }
  }

  /// Puts the line's values in `row`, and finds the table that it belongs to.
  @CanIgnoreReturnValue
  private Part partOf(List<String> line, Map<String, @Nullable Object> row) {
    if (line.size() != header.size()) {
      throw new UsageException(
          "a row of the CSV has " + Text.count(line.size(), "cell"),
          "give it " + header.size() + ", as the header has");
    }
    hold.add(64L * line.size());
    List<FluxColumn> columns = new ArrayList<>();
    Map<String, @Nullable Object> key = new HashMap<>();
    for (int index = annotations.isEmpty() ? 0 : 1; index < header.size(); index++) {
      String name = header.get(index);
      if (annotations.isEmpty() || !(name.equals("result") || name.equals("table"))) {
        FluxType type =
            annotations.isEmpty() ? FluxType.STRING : typeNamed(annotation("#datatype", index));
        String cell = line.get(index).isEmpty() ? annotation("#default", index) : line.get(index);
        hold.add(cell.length());
        columns.add(new FluxColumn(name, type));
        row.put(name, cell.isEmpty() ? null : Casts.convert(cell, type));
        if (annotation("#group", index).equals("true")) {
          key.put(name, row.get(name));
        }
      }
    }
    return parts.computeIfAbsent(
        List.of(block, key), _ -> new Part(new TableHead(columns, key, false), new ArrayList<>()));
  }

  private String annotation(String name, int index) {
    List<String> cells = annotations.getOrDefault(name, List.of());
    return index < cells.size() ? cells.get(index) : "";
  }

  private static FluxType typeNamed(String name) {
    for (FluxType type : FluxType.values()) {
      if (name.startsWith("dateTime") ? type == FluxType.TIME : name.equals(type.csvName())) {
        return type;
      }
    }
    throw new UsageException(
        "unknown #datatype " + Text.quote(name),
        "use string, long, unsignedLong, double, boolean or dateTime:RFC3339");
  }

  private static List<List<String>> lines(String text) {
    List<List<String>> lines = new ArrayList<>();
    List<String> line = new ArrayList<>();
    StringBuilder cell = new StringBuilder();
    boolean quoted = false;
    for (int at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : '\n';
      if (quoted && text.startsWith("\"\"", at)) {
        cell.append(text.charAt(at++));
      } else if (c == '"') {
        quoted = !quoted;
      } else if (!quoted && (c == ',' || c == '\n')) {
        line.add(cell.toString());
        cell.setLength(0);
        if (c == '\n') {
          lines.add(line);
          line = new ArrayList<>();
        }
      } else if (quoted || c != '\r') {
        cell.append(c);
      }
    }
    if (quoted) {
      throw new UsageException("a quoted cell of the CSV has no end", "close it with \"");
    }
    return lines;
  }
}
