package wick.cli;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.lang3.SystemUtils;
import org.sqlite.util.LibraryLoaderUtil;

/// Unpacks SQLite's and zstd's native code once, where `bin/wick` finds it. Left to themselves, the
/// two would each do so at every start, which takes longer than a small query.
final class NativeLibraries {
  private NativeLibraries() {}

  static void unpackTo(Path folder) throws IOException {
    Files.createDirectories(folder);
    unpack(
        LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName(),
        folder.resolve("sqlite"));
    String system = SystemUtils.IS_OS_MAC ? "darwin" : "linux";
    String library = System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION);
    unpack(
        "/" + system + "/" + System.getProperty("os.arch") + "/" + library, folder.resolve("zstd"));
  }

  /// A file that a running command has loaded must be replaced, and never written over.
  private static void unpack(String resource, Path file) throws IOException {
    Files.deleteIfExists(file);
    try (InputStream in = NativeLibraries.class.getResourceAsStream(resource)) {
      if (in != null) {
        Path draft = Path.of(file + ".part");
        Files.copy(in, draft, StandardCopyOption.REPLACE_EXISTING);
        Files.move(draft, file);
      }
    }
  }
}
