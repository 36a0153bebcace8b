package wick.flux.eval;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The names in sight, the latest first. It never changes, so a function sees no later name.
record Scope(String name, @Nullable Object value, @Nullable Scope outer) {
  static final Scope EMPTY = new Scope("", null, null);

  Scope with(String added, @Nullable Object itsValue) {
    return new Scope(added, itsValue, this);
  }

  /// The link that has the name, or null.
  @Nullable Scope find(String wanted) {
    Scope scope = this;
    while (scope != null && !scope.name.equals(wanted)) {
      scope = scope.outer;
    }
    return scope;
  }

  List<String> names() {
    List<String> names = new ArrayList<>();
    for (Scope scope = this; scope.outer != null; scope = scope.outer) {
      names.add(scope.name);
    }
    return names;
  }
}
