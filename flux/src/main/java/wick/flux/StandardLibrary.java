package wick.flux;

import wick.flux.eval.Builtins;
import wick.flux.library.Results;

/// Every builtin.
final class StandardLibrary {
  static final Builtins BUILTINS = new Builtins();

  static {
    Results.register(BUILTINS);
  }

  private StandardLibrary() {}
}
