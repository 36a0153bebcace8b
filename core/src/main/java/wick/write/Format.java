package wick.write;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// The forms that a result can be written in.
public enum Format {
  TABLE("text/plain"),
  CSV("text/csv"),

  /// One array of objects.
  JSON("application/json"),

  JSONL("application/x-ndjson"),

  /// Arrow's stream, which can be read as it comes.
  ARROW("application/vnd.apache.arrow.stream"),

  /// Arrow's file, also known as Feather: the stream, and then an index of it.
  FEATHER("application/vnd.apache.arrow.file"),

  PARQUET("application/vnd.apache.parquet");

  private final String mediaType;

  Format(String mediaType) {
    this.mediaType = mediaType;
  }

  public String mediaType() {
    return mediaType;
  }

  public boolean isText() {
    return this != ARROW && this != FEATHER && this != PARQUET;
  }

  /// The format that `--format` names.
  public static Format named(String name) {
    Format format = find(name);
    if (format == null) {
      throw new UsageException(
          "there is no output format " + Text.quote(name),
          "use table, csv, json, jsonl, arrow, feather or parquet");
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
          "end it in .csv, .json, .jsonl, .arrow or .parquet, or give --format");
    }
    return format.inFile(file);
  }

  /// This format, except that readers take `.arrow` for Arrow's file and `.arrows` for its stream.
  public Format inFile(Path file) {
    return this == ARROW && file.toString().toLowerCase(Locale.ROOT).endsWith(".arrow")
        ? FEATHER
        : this;
  }

  private static @Nullable Format find(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "table" -> TABLE;
      case "csv" -> CSV;
      case "json" -> JSON;
      case "jsonl", "ndjson" -> JSONL;
      case "arrow", "arrows" -> ARROW;
      case "feather" -> FEATHER;
      case "parquet" -> PARQUET;
      default -> null;
    };
  }
}
