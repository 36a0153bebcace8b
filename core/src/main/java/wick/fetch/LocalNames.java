package wick.fetch;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// Where files go within a folder.
///
/// A file keeps its whole path on the server. The reader takes a market or a symbol from the
/// folders, and Binance's spot and futures files differ in nothing else.
final class LocalNames {
  private LocalNames() {}

  /// Null if a part could lead elsewhere, or could not be shown as it is.
  static @Nullable String of(List<String> parts) {
    if (parts.isEmpty() || !parts.stream().allMatch(LocalNames::isPlain)) {
      return null;
    }
    // The reader would pass over a hidden name, and other programs keep their settings under them.
    return parts.stream().map(part -> part.replaceFirst("^\\.", "_")).collect(joining("/"));
  }

  /// The name of a file that the user asked for by its `link`.
  static String require(List<String> parts, URI link) {
    String name = of(parts.isEmpty() ? List.of("download") : parts);
    if (name == null) {
      throw new UsageException(
          "the path of " + Links.shown(link) + " cannot be a file's name",
          "give a link with no .., backslash or encoded slash");
    }
    return name;
  }

  private static boolean isPlain(String part) {
    return !List.of("", ".", "..").contains(part)
        && part.chars().noneMatch(c -> c == '/' || c == '\\' || Text.isUnprintable((char) c));
  }
}
