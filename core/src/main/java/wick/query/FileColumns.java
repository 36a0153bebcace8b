package wick.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import wick.bars.BarShape;
import wick.data.Dictionary;
import wick.data.Interval;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.WickException;
import wick.read.Source;
import wick.read.layout.Headers;
import wick.read.layout.Kind;
import wick.read.layout.Origin;
import wick.read.layout.Reading;

/// The columns of some files.
///
/// @param tradesSeen whether files that looked like quotes have turned out to have trades too
public record FileColumns(Source source, boolean tradesSeen) implements QuerySource {
  @Override
  public Schema schema() {
    return source.schema();
  }

  @Override
  public Dictionary symbols() {
    return source.symbols();
  }

  @Override
  public Resources resources() {
    return source.resources();
  }

  /// Also knows the columns that a source reads only when asked.
  @Override
  public String find(String typed, String flag) {
    String lower = typed.toLowerCase(Locale.ROOT);
    if ((lower.equals(Names.FILE) || lower.equals(Names.LAYOUT)) && !source.schema().has(lower)) {
      source.require(lower, Type.SYMBOL);
    }
    return QuerySource.find(source.schema(), typed, flag);
  }

  /// Every file must have it, lest some file's rows add nothing unnoticed.
  @Override
  public String numbers(String typed, String flag) {
    String name = requireNonNullElse(Headers.resolve(typed, source.schema()), typed);
    for (Reading reading : source.readings()) {
      if (!reading.has(name) || name.equals(Names.TIME) || name.equals(Names.SYM)) {
        String names = reading.columns().stream().map(Origin::name).collect(joining(", "));
        throw new WickException(
                "it has no column " + Text.quote(typed) + " of numbers, only " + names,
                "choose one with " + flag + ", or name the columns with --input-columns")
            .at(reading.input().name());
      }
    }
    return name;
  }

  @Override
  public boolean alwaysHas(String column) {
    return source.readings().stream().allMatch(reading -> reading.has(column));
  }

  @Override
  public void require(String column, Type type) {
    source.require(column, type);
  }

  /// Only the first rows say that a column holds numbers, so a word may well match a later one.
  @Override
  public void expectText(String column) {
    if (source.isGuessedNumeric(column)) {
      source.require(column, Type.TEXT);
    }
  }

  @Override
  public boolean holdsBars() {
    return source.readings().stream().anyMatch(reading -> reading.kind() == Kind.BARS);
  }

  @Override
  public String defaultPrice() {
    boolean quotes =
        !tradesSeen
            && !source.readings().isEmpty()
            && source.readings().stream().allMatch(reading -> reading.kind() == Kind.QUOTES);
    return quotes ? Names.BID : Names.PRICE;
  }

  /// The bars of each file. One too short to show their length takes a length that divides all.
  public List<BarShape> barShapes() {
    List<Interval> lengths =
        source.readings().stream()
            .map(reading -> requireNonNull(reading.bars()).length())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    BigInteger divisor =
        lengths.stream()
            .map(length -> BigInteger.valueOf(length.roughNanos()))
            .reduce(BigInteger.ZERO, BigInteger::gcd);
    Interval common =
        lengths.isEmpty()
            ? null
            : lengths.size() == 1 ? lengths.getFirst() : Interval.ofNanos(divisor.longValue());
    return source.readings().stream()
        .map(reading -> {
          Reading.BarForm form = requireNonNull(reading.bars());
          return new BarShape(form.sure() ? form.length() : common, form.label(), reading.zone());
        })
        .toList();
  }

  public void refuseMixedKinds() {
    // A feed of both trades and quotes may show only one of them in a file's first rows.
    if (alwaysHas(Names.PRICE) && alwaysHas(Names.BID)) {
      return;
    }
    Reading first = source.readings().getFirst();
    for (Reading other : source.readings()) {
      if (other.kind() != first.kind()) {
        throw new WickException(
            Text.format(
                "%s holds %s, but %s holds %s",
                first.input().name(), first.kind(), other.input().name(), other.kind()),
            "give files of one kind at a time, with a glob such as 'data/*trades*'");
      }
    }
  }
}
