package wick.fetch;

import java.nio.file.Path;
import java.util.List;

/// What a fetch did.
///
/// @param files every file that the URL stands for, fresh or unchanged, in order of name
/// @param fresh how many of them are new or have changed
/// @param missing how many of a template's links have no file
/// @param bytes how much of the files came over the network
/// @param notes sentences for the user
public record Report(List<Path> files, int fresh, int missing, long bytes, List<String> notes) {
  public int unchanged() {
    return files.size() - fresh;
  }
}
