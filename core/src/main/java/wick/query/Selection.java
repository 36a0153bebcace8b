package wick.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.bars.Session;
import wick.store.Extent;
import wick.store.Span;

/// Which ticks a query is about.
///
/// @param symbols empty for all
/// @param from the first time included
/// @param before the first time left out
public record Selection(
    List<String> symbols,
    long from,
    long before,
    List<Condition> where,
    @Nullable Session session) {

  public static final Selection ALL =
      new Selection(List.of(), Long.MIN_VALUE, Long.MAX_VALUE, List.of(), null);

  public Span span() {
    return new Span(from, before);
  }

  /// The same tests, of other symbols and times.
  public Selection with(List<String> otherSymbols, Span span) {
    return new Selection(otherSymbols, span.from(), span.before(), where, session);
  }

  /// The part of this that a table's indexes can answer.
  public Extent extent() {
    return Extent.of(symbols, span());
  }
}
