package wick.flux.eval;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.table.Allowance;
import wick.flux.value.FluxLimits;
import wick.flux.value.FluxRecord;

/// Counts the steps and the depth of a run's evaluation.
///
/// Making a value costs steps by its size, so the limit on steps bounds the memory of values too.
final class Effort {
  private static final int STEPS_PER_CHECKPOINT = 256;
  private static final int CHARACTERS_PER_STEP = 8;

  private final Allowance allowance;
  private long steps;
  private long unchecked;
  private int depth;

  /// Whether rows are being read, and no function of the script has been called for them yet.
  private boolean reading = true;

  Effort(Allowance allowance) {
    this.allowance = allowance;
  }

  /// Starts a level, which [#leave] must end even if this throws.
  void enter() {
    if (++depth > FluxLimits.DEPTH) {
      throw new UsageException(
          "expressions, calls and pipes go more than " + FluxLimits.DEPTH + " deep",
          "shorten the chain, and let no function call itself");
    }
  }

  void leave() {
    depth--;
  }

  void spend(long count) {
    steps += count;
    if (steps > FluxLimits.STEPS) {
      throw new UsageException(
          Text.format("the script takes more than %,d steps", FluxLimits.STEPS),
          "do large work on tables, not on arrays and strings");
    }
    pass(count);
  }

  /// Lets time pass for work that costs no steps.
  void pass(long count) {
    unchecked += count;
    if (unchecked > STEPS_PER_CHECKPOINT) {
      unchecked = 0;
      allowance.checkpoint();
    }
  }

  /// Pays for a value that has just been made.
  <T extends @Nullable Object> T made(T value) {
    spend(
        switch (value) {
          case String text -> text.length() / CHARACTERS_PER_STEP;
          case List<?> array -> array.size();
          case Map<?, ?> dictionary -> dictionary.size();
          case FluxRecord record -> record.members().size();
          case com.google.re2j.Pattern regex -> regex.programSize();
          case null, default -> 0;
        });
    return value;
  }

  /// Does work on a stream.
  <T extends @Nullable Object> T reading(Supplier<T> work) {
    boolean before = reading;
    reading = true;
    try {
      enter();
      return work.get();
    } finally {
      leave();
      reading = before;
    }
  }

  /// Evaluates. If that is for a row its steps are given back, as there may be any number of rows.
  <T extends @Nullable Object> T evaluating(Supplier<T> work) {
    if (!reading) {
      return work.get();
    }
    long before = steps;
    reading = false;
    try {
      return work.get();
    } finally {
      reading = true;
      steps = before;
    }
  }
}
