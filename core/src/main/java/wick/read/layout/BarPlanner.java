package wick.read.layout;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.Edge;
import wick.data.Interval;

/// Decides how long the bars in a file are, and which edge labels them.
final class BarPlanner {
  private BarPlanner() {}

  /// `named` is the length that the path gives, if any.
  static Reading.BarForm plan(
      FirstTimes first,
      Layout layout,
      @Nullable String named,
      Hints hints,
      List<Decision> decisions) {
    // A date alone names its day, whichever edge the vendor labels shorter bars with.
    Edge label = first.haveClocks() ? layout.barLabel : Edge.START;
    label = requireNonNullElse(hints.barLabel(), label);
    decisions.add(
        new Decision(
            "bar label",
            label.name().toLowerCase(Locale.ROOT),
            hints.barLabel() != null
                ? "--input-label"
                : label == Edge.END ? "the layout" : "the usual; --input-label changes this"));

    Reading.BarForm form;
    String reason;
    if (hints.barLength() != null) {
      form = new Reading.BarForm(hints.barLength(), true, label);
      reason = "--input-every";
    } else if (named != null) {
      // MetaTrader's way, M1 or H1, has the unit first.
      String usual =
          named.matches("[MH]\\d+")
              ? named.substring(1) + Character.toLowerCase(named.charAt(0))
              : named;
      form = new Reading.BarForm(Interval.parse(usual), true, label);
      reason = "its name";
    } else {
      form = first.barForm(label);
      reason = "the steps between its times; --input-every changes this";
    }
    decisions.add(
        new Decision(
            "bar length", form.length() == null ? "not known" : form.length().toString(), reason));
    return form;
  }
}
