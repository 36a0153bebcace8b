package wick.flux;

import wick.flux.eval.Builtins;
import wick.flux.library.ArrayFunctions;
import wick.flux.library.Casts;
import wick.flux.library.ColumnFunctions;
import wick.flux.library.CsvSource;
import wick.flux.library.DateFunctions;
import wick.flux.library.Distinct;
import wick.flux.library.Extraction;
import wick.flux.library.GroupFunctions;
import wick.flux.library.Join;
import wick.flux.library.MathFunctions;
import wick.flux.library.Pivot;
import wick.flux.library.Reductions;
import wick.flux.library.Results;
import wick.flux.library.RowFunctions;
import wick.flux.library.RunningFunctions;
import wick.flux.library.Slices;
import wick.flux.library.Sorting;
import wick.flux.library.StringFunctions;
import wick.flux.library.TimeFunctions;
import wick.flux.library.WindowFunctions;
import wick.flux.store.StoreLibrary;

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
    TimeFunctions.register(BUILTINS);
    WindowFunctions.register(BUILTINS);
    Reductions.register(BUILTINS);
    GroupFunctions.register(BUILTINS);
    Pivot.register(BUILTINS);
    Join.register(BUILTINS);
    ColumnFunctions.register(BUILTINS);
    Slices.register(BUILTINS);
    Sorting.register(BUILTINS);
    Distinct.register(BUILTINS);
    RunningFunctions.register(BUILTINS);
    StoreLibrary.register(BUILTINS);
  }

  private StandardLibrary() {}
}
