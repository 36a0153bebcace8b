package wick.flux;

import wick.flux.eval.Builtins;
import wick.flux.library.ArrayFunctions;
import wick.flux.library.Casts;
import wick.flux.library.CsvSource;
import wick.flux.library.DateFunctions;
import wick.flux.library.Extraction;
import wick.flux.library.MathFunctions;
import wick.flux.library.Results;
import wick.flux.library.RowFunctions;
import wick.flux.library.StringFunctions;

/// Every builtin.
final class StandardLibrary {
  static final Builtins BUILTINS = new Builtins();

  static {
    Results.register(BUILTINS);
    RowFunctions.register(BUILTINS);
    Extraction.register(BUILTINS);
    Casts.register(BUILTINS);
    ArrayFunctions.register(BUILTINS);
    MathFunctions.register(BUILTINS);
    StringFunctions.register(BUILTINS);
    DateFunctions.register(BUILTINS);
    CsvSource.register(BUILTINS);
  }

  private StandardLibrary() {}
}
