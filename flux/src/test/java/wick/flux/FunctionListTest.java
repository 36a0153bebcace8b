package wick.flux;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FunctionListTest {
  /// A row of the table of functions: a package's path or a family, and then its names.
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| (?:`(?:.*/)?(\\w+)`|[^|`]*) \\| `(.*)` \\|$");

  @Test
  void theManualListsExactlyTheBuiltins() throws IOException {
    List<String> listed = new ArrayList<>();
    Matcher row = ROW.matcher(Files.readString(Path.of("../docs/flux.md")));
    while (row.find()) {
      for (String name : row.group(2).split(" ", -1)) {
        listed.add(row.group(1) == null ? name : row.group(1) + "." + name);
      }
    }
    assertThat(listed).containsExactlyInAnyOrderElementsOf(StandardLibrary.BUILTINS.names());
  }
}
