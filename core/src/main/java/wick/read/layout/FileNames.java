package wick.read.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    private static final String CLOCK = "[-_ T]?[0-2]\\d(?:[-_:.]?[0-5]\\d){0,2}Z?";
    private static final String DAY_LAST = "\\d\\d[-_.]\\d\\d[-_.](?:19|20)\\d\\d";
    private static final String YEAR_OR_MONTH =
        "(?:19|20)\\d\\d(?:[-_.]?(?:0[1-9]|1[0-2]|[Qq][1-4]))?";
    private static final String WORD =
        "(?i:(?:agg)?trades?|quotes?|ticks?|bars?|ohlcv?|prices|data)";
    private static final String TAIL =
        ("[-_. ]?(?:(?<=[-_ ])to[-_ ])?" + DAY + "(?:" + CLOCK + ")?")
            + ("|(?:^|[-_. ])(?:" + DAY_LAST + "|" + YEAR_OR_MONTH + ")")
            + ("|[-_. ](?:" + WORD + "|part[-_]?\\d+)")
            + "| \\(\\d+\\)| - Copy| copy";

    /// In a file of ticks these could be a contract month (`ES_M5`) or a tenor (`EURUSD_1M`).
    private static final String BAR_LENGTH =
        "[-_. ](?:\\d{1,2}(?i:[smhdw]|min|hour|day)|M(?:1|5|15|30)|H[14]|[DW]1|(?i:daily|hourly|minute))";

    /// Dates and words for the kind of data, at the end of a name or at its start.
    static final Pattern TICKS_TAIL = Pattern.compile("(?:" + TAIL + ")+$");

    static final Pattern BARS_TAIL = Pattern.compile("(?:" + TAIL + "|" + BAR_LENGTH + ")+$");
    static final Pattern HEAD = Pattern.compile("^(?:(?:" + DAY + "|" + WORD + ")[-_. ])+");
    static final Pattern KIND_OF_DATA = Pattern.compile(WORD);
    static final Pattern DATE = Pattern.compile("(?<!\\d)" + DAY + "(?!\\d)");
    static final Pattern NO_SYMBOL =
        Pattern.compile("\\d{0,2}|part[-_]\\d+.*|data_\\d+|[a-z_]+=.*");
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
  static String symbol(String path, boolean holdsBars, @Nullable LocalDate firstDay) {
    // CL_202406 is a month of CL if its ticks are of that month, and otherwise a contract.
    if (firstDay != null && endsInMonth(path) && !isNear(stem(path), firstDay)) {
      return stem(path);
    }
    Matcher hive = Patterns.HIVE_SYMBOL.matcher(path);
    if (path.contains("=") && hive.find()) {
      return URLDecoder.decode(
          hive.group(1).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
    Pattern tail = holdsBars ? Patterns.BARS_TAIL : Patterns.TICKS_TAIL;
    String word = null;
    for (String part : List.of(path.split("/", -1)).reversed()) {
      String untailed = tail.matcher(withoutEndings(part)).replaceFirst("");
      String name = Patterns.HEAD.matcher(untailed).replaceFirst("");
      if (Patterns.NO_SYMBOL.matcher(name).matches()) {
        continue;
      }
      // AAPL/trades.csv is of AAPL, but Downloads/trades.csv is not of Downloads.
      boolean capitals = name.equals(name.toUpperCase(Locale.ROOT));
      if (capitals || !Patterns.KIND_OF_DATA.matcher(name).matches()) {
        return capitals || word == null ? name : word;
      }
      word = word == null ? name : word;
    }
    return word == null ? stem(path) : word;
  }

  /// Whether the name ends like `_202406`.
  static boolean endsInMonth(String path) {
    String stem = stem(path);
    int month = stem.length() - 6;
    return month > 1
        && stem.startsWith("20", month)
        && Shape.isDigits(stem.substring(month))
        && !Character.isLetterOrDigit(stem.charAt(month - 1));
  }

  /// A zone or a trading day may put a month's first ticks in the month beside it.
  private static boolean isNear(String stem, LocalDate day) {
    return Stream.of(day.minusDays(1), day.plusDays(1))
        .anyMatch(
            near -> stem.endsWith(String.valueOf(100 * near.getYear() + near.getMonthValue())));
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
