package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DemoTest extends WithFolder {
  @Test
  void theDemoWritesTheTutorials524BarsAndSaysWhatToTryNext() {
    assertThat(wick("demo", dir).result()).contains("EUU/UDD", "Try next:");
    assertThat(dir.resolve("ohlc_data.csv")).content().hasLineCount(1 + 524);
  }

  @Test
  void theDemoKeepsAResultThatItDidNotWrite() {
    Path own = file("ohlc_data.csv", "mine");

    wick("demo", dir).refused("already there");
    assertThat(own).hasContent("mine");
  }
}
