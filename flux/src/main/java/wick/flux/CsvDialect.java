package wick.flux;

import java.util.LinkedHashSet;
import java.util.List;
import wick.data.Text;
import wick.data.UsageException;

/// How [AnnotatedCsv] writes.
///
/// @param annotations any of `datatype`, `group` and `default`, in the order to write them
public record CsvDialect(boolean header, String delimiter, List<String> annotations) {
  /// What a request gets if it names no dialect.
  public static final CsvDialect PLAIN = new CsvDialect(true, ",", List.of());

  public static final CsvDialect ANNOTATED =
      new CsvDialect(true, ",", List.of("group", "datatype", "default"));

  public CsvDialect {
    annotations = List.copyOf(new LinkedHashSet<>(annotations));
    if (delimiter.length() != 1 || "\"\r\n\0".contains(delimiter)) {
      throw new UsageException(
          Text.quote(delimiter) + " cannot be the delimiter",
          "give one character, such as a comma");
    }
    for (String annotation : annotations) {
      if (!List.of("datatype", "group", "default").contains(annotation)) {
        throw new UsageException(
            "unknown annotation " + Text.quote(annotation), "use datatype, group or default");
      }
    }
  }

  /// The text as a cell.
  String quoted(String text) {
    boolean plain = text.isEmpty() || !Character.isWhitespace(text.charAt(0));
    for (int at = 0; plain && at < text.length(); at++) {
      char c = text.charAt(at);
      plain = c != '"' && c != '\r' && c != '\n' && c != delimiter.charAt(0);
    }
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
