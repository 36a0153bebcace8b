package wick.fetch;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What to fetch from a URL, and how.
///
/// @param globs patterns for a file's name or the end of its path; none stands for every file
/// @param recursive whether to enter a listing's folders
/// @param connections how many files to download at a time
public record FetchOptions(
    List<Header> headers,
    List<String> globs,
    boolean recursive,
    Span span,
    int connections,
    Patience patience) {

  public static final FetchOptions DEFAULT =
      new FetchOptions(List.of(), List.of(), false, Span.NONE, 4, Patience.DEFAULT);

  /// What fills a template.
  ///
  /// @param lastDay null for today in UTC
  public record Span(
      List<String> symbols, @Nullable LocalDate firstDay, @Nullable LocalDate lastDay) {
    public static final Span NONE = new Span(List.of(), null, null);
  }
}
