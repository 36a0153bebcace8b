package wick.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FootprintTest {
  @Test
  void hardLinksCountOnceAndCopiesTwice(@TempDir Path store) throws IOException {
    Path file = Files.write(store.resolve("file"), new byte[100]);
    Path folder = Files.createDirectory(store.resolve("folder"));
    Files.createLink(folder.resolve("link"), file);
    Files.copy(file, folder.resolve("copy"));

    assertThat(Footprint.of(store, 50)).isEqualTo(new Footprint(4));
  }
}
