package wick.read.archive;

import java.nio.file.Path;
import java.util.List;

/// Files that came from elsewhere, such as an upload. Their names are only text: none is ever
/// looked up on this machine.
///
/// @param skipped the names of the side files that the sender passed over
public record Delivery(List<Item> files, List<String> skipped) {
  /// One file.
  ///
  /// @param name what messages call it
  /// @param path where it was, with `/` between the parts. Its layout and symbol may come from
  ///   this.
  /// @param content where its bytes are now
  public record Item(String name, String path, Path content) {}
}
