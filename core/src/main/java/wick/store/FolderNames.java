package wick.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import wick.data.Text;

/// Makes any text safe as the name of a folder.
final class FolderNames {
  /// File systems allow 255 bytes.
  private static final int MOST_BYTES = 200;

  private FolderNames() {}

  static String of(String text) {
    String name = Text.percentEncoded(text).replace("*", "%2A");
    // Besides `..`, Spark and pyarrow take such names for hidden ones.
    if (name.startsWith(".") || name.startsWith("_")) {
      name = (name.startsWith(".") ? "%2E" : "%5F") + name.substring(1);
    }
    return name.length() <= MOST_BYTES
        ? name
        : name.substring(0, MOST_BYTES).replaceFirst("%.?$", "")
            + "~"
            + UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
  }
}
