package wick.read.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What a path says about a file that is no vendor's.
final class FileNames {
  private static final Set<String> ENDINGS =
      Set.of(
          "csv", "tsv", "psv", "txt", "dat", "parquet", "pq", "gz", "gzip", "zip", "zst", "zstd",
          "bz2", "xz");

  /// Holds the patterns, so that files with a symbol column never compile them.
  private static final class Patterns {
    private static final String DAY = "(?:19|20)\\d\\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\\d";
    private static final String PERIOD =
        "(?:"
            + DAY
            + "|(?:19|20)\\d\\d[-_.](?:0[1-9]|1[0-2])|(?<=[-_. ])(?:19|20)\\d\\d(?:0[1-9]|1[0-2])?)";
    private static final String WORD =
        "(?i:(?:agg)?trades?|quotes?|ticks?|bars?|ohlcv?|data|\\d{1,2}(?:[smhd]|min)|[mhd]\\d{1,2}|part[-_]?\\d+)";

    /// Dates and words for the kind of data, at either end of a name.
    static final Pattern TRIMMINGS =
        Pattern.compile(
            "^(?:(?:"
                + DAY
                + "|"
                + WORD
                + ")[-_. ])+|(?:[-_. ]?"
                + PERIOD
                + "|[-_. ]"
                + WORD
                + "| \\(\\d+\\))+$");

    static final Pattern DATE = Pattern.compile("(?<!\\d)" + DAY + "(?!\\d)");
    static final Pattern NO_SYMBOL =
        Pattern.compile("(?:19|20)\\d\\d|\\d\\d?|part-\\d+.*|data_\\d+");
    static final Pattern HIVE_SYMBOL = Pattern.compile("(?i)/(?:sym|symbol|ticker)=([^/]+)/");
  }

  private FileNames() {}

  static String withoutEndings(String path) {
    int dot = path.lastIndexOf('.');
    boolean known = dot > 0 && ENDINGS.contains(path.substring(dot + 1).toLowerCase(Locale.ROOT));
    return known ? withoutEndings(path.substring(0, dot)) : path;
  }

  static String stem(String path) {
    return withoutEndings(path.substring(path.lastIndexOf('/') + 1));
  }

  /// `AAPL` from `AAPL_2024-05-14_trades.csv`, `AAPL/2024-05-14.csv` or `sym=AAPL/0.parquet`.
  static String symbol(String path) {
    Matcher hive = Patterns.HIVE_SYMBOL.matcher(path);
    if (hive.find()) {
      return URLDecoder.decode(
          hive.group(1).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
    for (String rest = path;
        rest.lastIndexOf('/') >= 0;
        rest = rest.substring(0, rest.lastIndexOf('/'))) {
      String symbol = Patterns.TRIMMINGS.matcher(stem(rest)).replaceAll("");
      if (!symbol.isEmpty() && !Patterns.NO_SYMBOL.matcher(symbol).matches()) {
        return symbol;
      }
    }
    return stem(path);
  }

  /// The one date in the file's name, if it has just one.
  static @Nullable String date(String path) {
    List<String> dates =
        Patterns.DATE
            .matcher(stem(path))
            .results()
            .map(found -> found.group().replaceAll("\\D", ""))
            .distinct()
            .toList();
    return dates.size() == 1 ? dates.getFirst() : null;
  }
}
