package wick.read.archive;

import java.util.Locale;
import java.util.Set;

/// Tells the files that lie beside market data from the data itself.
final class SideFiles {
  private static final Set<String> ENDINGS =
      Set.of(
          ("checksum md5 sha1 sha256 sha512 sig asc crc md rst html htm pdf json toml yaml yml xml"
                  + " ini log png jpg svg py ipynb sh jl q r part crdownload tmp")
              .split(" ", -1));
  private static final Set<String> STEMS =
      Set.of(
          ("readme license licence notice changelog checksums sha256sums md5sums thumbs _success"
                  + " _metadata _common_metadata __macosx symbology")
              .split(" ", -1));

  private SideFiles() {}

  /// Whether a file or folder of this name is hidden, or some program's bookkeeping.
  static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("~$") || name.equals("__MACOSX");
  }

  /// Whether a relative path leads through or to anything hidden.
  static boolean hasHiddenPart(String path) {
    for (String part : path.split("/", -1)) {
      if (isHidden(part) && !part.equals(".") && !part.equals("..")) {
        return true;
      }
    }
    return false;
  }

  static boolean isSideFile(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    int dot = lower.lastIndexOf('.');
    String stem = dot < 0 ? lower : lower.substring(0, dot);
    String ending = dot < 0 ? "" : lower.substring(dot + 1);
    return isHidden(name)
        || ENDINGS.contains(ending)
        || STEMS.contains(stem)
        || lower.startsWith("wick-rejects")
        // HistData's report on gaps, and the order book beside LOBSTER's messages.
        || (lower.startsWith("dat_") && ending.equals("txt"))
        || (lower.contains("_orderbook_") && stem.matches(".+_\\d+_\\d+_orderbook_\\d+"));
  }
}
