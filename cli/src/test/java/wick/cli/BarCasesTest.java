package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The cases of `cases/bars.md`, each a mistake that tick tools are known to make.
class BarCasesTest extends WithStore {
  private static final Pattern FLAGS = Pattern.compile("Request:.*?`(--every[^`]*)`");
  private static final Pattern CSV = Pattern.compile("```csv\n(.*?)```", Pattern.DOTALL);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "B01", "B02", "B03", "B04", "B05", "B06", "B07", "B08", "B09", "B10", "B11", "B12", "B13",
        "B14", "B15"
      })
  void givesTheExpectedBarsByteForByte(String name) throws IOException {
    String flags = flags(name);
    List<String> blocks = blocks(name);
    Path first = file("first.csv", blocks.getFirst());

    if (blocks.size() == 2) {
      assertThat(wick("bars", first, flags).result()).isEqualTo(blocks.getLast());
    } else {
      Path second = file("second.csv", blocks.get(1));
      assertThat(wick("bars", second, first, flags).result()).isEqualTo(blocks.getLast());
      assertThat(wick("bars", first, first, second, flags).result()).isEqualTo(blocks.getLast());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "B01", "B02", "B03", "B04", "B05", "B06", "B07", "B08", "B09", "B10", "B11", "B12", "B13"
      })
  void aTableGivesTheSameBars(String name) throws IOException {
    String[] flags = flags(name).split(" (?=--input-tz)", -1);

    load(blocks(name).getFirst(), Stream.of(flags).skip(1).toArray()).result();

    assertThat(bars(flags[0]).result()).isEqualTo(blocks(name).getLast());
  }

  @ParameterizedTest
  @CsvSource({"B14, 2 1", "B14, 1 2", "B15, 1 1 2", "B15, 1 2 1 2"})
  void separateLoadsGiveTheSameBars(String name, String order) throws IOException {
    for (String file : order.split(" ", -1)) {
      load(blocks(name).get(Integer.parseInt(file) - 1)).result();
    }

    assertThat(bars(flags(name)).result()).isEqualTo(blocks(name).getLast());
  }

  private static String flags(String name) throws IOException {
    return FLAGS.matcher(section(name)).results().findFirst().orElseThrow().group(1);
  }

  /// The input files, and then the expected bars.
  private static List<String> blocks(String name) throws IOException {
    return CSV.matcher(section(name)).results().map(block -> block.group(1)).toList();
  }

  private static String section(String name) throws IOException {
    return Stream.of(Files.readString(Shared.file("cases/bars.md")).split("\n## ", -1))
        .filter(section -> section.startsWith(name))
        .findFirst()
        .orElseThrow();
  }
}
