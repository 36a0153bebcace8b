package wick.fetch;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.net.URI;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wick.data.Text;
import wick.data.UsageException;

/// A URL with blanks: `{sym}`, `{date}`, `{month}`, or a date in a pattern, as `{date:yyyyMMdd}`.
final class Template {
  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)(?::([^{}]*))?}");

  /// Java would take `YYYY`, `DD` and `mm` too, and mean something else by each.
  private static final Pattern DATE_PATTERN =
      Pattern.compile("(?:(?<!y)(?:yy){1,2}|(?<!M)M{1,4}|(?<!d)d{1,2}|[-_./]){1,12}");

  private final String url;
  private final List<String> symbols;
  private final List<LocalDate> days;
  private final boolean hasSymbol;
  private final boolean hasDay;
  private final boolean hasDate;

  /// Refuses a `span` that the blanks leave unused, or that leaves a blank unfilled.
  Template(String url, FetchOptions.Span span) {
    List<MatchResult> blanks = BLANK.matcher(url).results().toList();
    List<String> patterns =
        blanks.stream().filter(blank -> !isSymbol(blank)).map(Template::datePattern).toList();
    this.url = url;
    this.hasSymbol = blanks.stream().anyMatch(Template::isSymbol);
    this.hasDate = !patterns.isEmpty();
    this.hasDay = patterns.stream().anyMatch(pattern -> pattern.contains("d"));
    this.symbols = symbols(span);
    this.days = days(span);
  }

  boolean hasBlanks() {
    return hasSymbol || hasDate;
  }

  private List<String> symbols(FetchOptions.Span span) {
    if (hasSymbol && span.symbols().isEmpty()) {
      throw new UsageException(
          "nothing fills the URL's {sym}", "give --sym, as in --sym BTCUSDT,ETHUSDT");
    }
    if (!hasSymbol && !span.symbols().isEmpty()) {
      throw new UsageException(
          "the URL has no {sym} for --sym to fill", "choose among a listing's files with --match");
    }
    return hasSymbol ? span.symbols() : List.of("");
  }

  /// Each day of the span or, if no blank shows the day, the first of each month.
  private List<LocalDate> days(FetchOptions.Span span) {
    LocalDate first = span.firstDay();
    if (!hasDate) {
      if (first != null || span.lastDay() != null) {
        throw new UsageException(
            "the URL has no {date} for --from and --to to fill",
            "choose among a listing's files with --match");
      }
      return List.of(LocalDate.EPOCH);
    }
    if (first == null) {
      throw new UsageException(
          "nothing fills the URL's date", "give --from, as in --from 2024-05-01 --to 2024-05-14");
    }
    LocalDate last = requireNonNullElseGet(span.lastDay(), () -> LocalDate.now(ZoneOffset.UTC));
    if (first.isAfter(last)) {
      throw new UsageException("--from is later than the end of the span", "swap them");
    }
    return first
        .datesUntil(last.plusDays(1))
        .map(day -> hasDay ? day : day.withDayOfMonth(1))
        .distinct()
        .toList();
  }

  /// Gives the file for each symbol and date, which the server may or may not have.
  void expand(Consumer<Offer> offers) {
    for (String symbol : symbols) {
      for (LocalDate day : days) {
        offers.accept(
            Offer.unlisted(new Remote(name(symbol, day), link(symbol, day), null, null), null));
      }
    }
  }

  private String name(String symbol, LocalDate day) {
    String plain = symbol.replace('/', '-');
    URI link = link(plain, day);
    List<String> path = new ArrayList<>(Links.parts(link));
    // Files that differ only in their query would all have one name.
    if (url.contains("?") && BLANK.matcher(url).find(url.indexOf('?'))) {
      String date = hasDay ? day.toString() : day.toString().substring(0, "yyyy-MM".length());
      path.add(hasSymbol && hasDate ? plain + "_" + date : hasSymbol ? plain : date);
    }
    return LocalNames.require(path, link);
  }

  private URI link(String symbol, LocalDate day) {
    return Links.parse(
        BLANK
            .matcher(url)
            .replaceAll(blank ->
                Matcher.quoteReplacement(
                    isSymbol(blank)
                        ? Text.percentEncoded(symbol)
                        : DateTimeFormatter.ofPattern(datePattern(blank), Locale.US).format(day))));
  }

  private static boolean isSymbol(MatchResult blank) {
    return blank.group().equals("{sym}");
  }

  private static String datePattern(MatchResult blank) {
    String pattern =
        switch (blank.group(1)) {
          case "date" -> requireNonNullElse(blank.group(2), "yyyy-MM-dd");
          case "month" -> requireNonNullElse(blank.group(2), "yyyy-MM");
          default -> "";
        };
    if (!DATE_PATTERN.matcher(pattern).matches()) {
      throw new UsageException(
          "the URL's " + Text.quote(blank.group()) + " is not known",
          "use {sym}, {date}, {month}, or a pattern of yyyy, MM and dd such as {date:yyyyMMdd}");
    }
    return pattern;
  }
}
