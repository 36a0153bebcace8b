package wick.cli;

import java.nio.file.Path;
import wick.Wick;
import wick.data.UsageException;

/// Opens the store that the flags name.
final class StoreFlags {
  private StoreFlags() {}

  /// For a command that should not make a store out of a misspelt folder.
  static Wick openExisting(Arguments arguments) {
    Wick wick = open(arguments);
    wick.store().folder().refuseIfMissing();
    return wick;
  }

  static Wick open(Arguments arguments) {
    Path folder = arguments.value(Flag.STORE, Path::of);
    if (folder != null && folder.toString().isEmpty()) {
      throw new UsageException("--store is empty", "give it a folder");
    }
    return Wick.open(folder == null ? Wick.defaultFolder() : folder, arguments.resources());
  }
}
