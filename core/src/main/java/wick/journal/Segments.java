package wick.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import wick.data.DiskException;
import wick.data.Text;
import wick.data.WickException;
import wick.store.Disk;

/// The journal's files, each named by the position at which it starts.
record Segments(Path folder) {
  private static final Pattern NAME = Pattern.compile("[0-9a-f]{16}\\.log");

  Path path(long start) {
    return folder.resolve(HexFormat.of().toHexDigits(start) + ".log");
  }

  boolean has(long start) {
    return Files.exists(path(start));
  }

  /// In order.
  List<Long> starts() throws IOException {
    List<Long> starts = new ArrayList<>();
    for (Path file : Files.isDirectory(folder) ? Disk.list(folder) : List.<Path>of()) {
      String name = file.getFileName().toString();
      if (NAME.matcher(name).matches()) {
        starts.add(HexFormat.fromHexDigitsToLong(name, 0, 16));
      }
    }
    Collections.sort(starts);
    return starts;
  }

  WickException damaged(long start, long position) {
    return new DiskException(
        new WickException(
            Text.format(
                "the journal %s is damaged at byte %,d, among writes that were acknowledged",
                path(start), position - start),
            "copy the file back from a backup, or run wick serve --repair-journal, which keeps every intact write and sets the damaged bytes aside"));
  }
}
