package wick.flux.store;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.Statistic;
import wick.data.Field;
import wick.data.Names;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// The selectors and aggregates that the bar engine can do.
enum Fold {
  FIRST(Statistic.Function.FIRST, Names.OPEN),
  LAST(Statistic.Function.LAST, Names.CLOSE),
  MIN(Statistic.Function.MIN, Names.LOW),
  MAX(Statistic.Function.MAX, Names.HIGH),
  COUNT(Statistic.Function.COUNT, Names.COUNT),
  SUM(Statistic.Function.SUM, Names.VOLUME),
  MEAN(Statistic.Function.SUM, Names.VOLUME);

  /// What a bar must have for it. A mean also needs the count.
  final Statistic.Function statistic;

  /// The usual column of a bar that has the same, for its price or its size.
  final String candle;

  Fold(Statistic.Function statistic, String candle) {
    this.statistic = statistic;
    this.candle = candle;
  }

  static @Nullable Fold named(String builtin) {
    return Stream.of(values())
        .filter(fold -> fold.name().toLowerCase(Locale.ROOT).equals(builtin))
        .findAny()
        .orElse(null);
  }

  boolean isSelector() {
    return this == FIRST || this == LAST || this == MIN || this == MAX;
  }

  FluxType resultType(Field field) {
    return this == COUNT ? FluxType.INT : this == MEAN ? FluxType.FLOAT : Measurement.typeOf(field);
  }

  /// Whether a selector takes a later value in place of the best so far.
  boolean prefers(@Nullable Object later, @Nullable Object best) {
    return switch (this) {
      case MIN -> FluxValues.compare(later, best) < 0;
      case MAX -> FluxValues.compare(later, best) > 0;
      default -> this == LAST;
    };
  }
}
