package wick.write;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// The forms that a result can be written in.
public enum Format {
  TABLE,
  CSV,
  JSONL,
  PARQUET;

  /// The format that `--format` names.
  public static Format named(String name) {
    Format format = find(name);
    if (format == null) {
      throw new UsageException(
          "there is no output format " + Text.quote(name), "use table, csv, jsonl or parquet");
    }
    return format;
  }

  /// The format that a file's extension stands for.
  public static Format ofFile(Path file) {
    String name = file.toString();
    int dot = name.lastIndexOf('.');
    Format format = dot < 0 ? null : find(name.substring(dot + 1));
    if (format == null || format == TABLE) {
      throw new UsageException(
          "the name " + Text.printable(name) + " does not say which format to write",
          "end it in .csv, .jsonl or .parquet, or give --format");
    }
    return format;
  }

  private static @Nullable Format find(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "table" -> TABLE;
      case "csv" -> CSV;
      case "jsonl", "ndjson", "json" -> JSONL;
      case "parquet" -> PARQUET;
      default -> null;
    };
  }
}
