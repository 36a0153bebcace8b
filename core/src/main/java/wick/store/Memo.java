package wick.store;

import java.lang.ref.SoftReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A value that is worked out when first needed, and kept while memory allows. Any thread may use
/// it.
public final class Memo<T> {
  private volatile SoftReference<@Nullable T> kept = new SoftReference<>(null);

  /// `work` must always give an equal value, which nobody may change.
  public T get(Supplier<T> work) {
    T value = kept.get();
    if (value == null) {
      value = work.get();
      kept = new SoftReference<>(value);
    }
    return value;
  }
}
