package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What a run of the program gave. [#wick] runs it within this process.
record Run(int status, String out, String err) {

  /// Each argument is a path, or words that are split at spaces.
  static Run wick(Object... arguments) {
    return run(new byte[0], false, Map.of(), arguments);
  }

  static Run withInput(byte[] input, Object... arguments) {
    return run(input, false, Map.of(), arguments);
  }

  static Run withEnvironment(Map<String, String> environment, Object... arguments) {
    return run(new byte[0], false, environment, arguments);
  }

  /// As [#wick], with the output going to a terminal.
  static Run onScreen(Object... arguments) {
    return run(new byte[0], true, Map.of(), arguments);
  }

  private static Run run(
      byte[] input, boolean onScreen, Map<String, String> environment, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input),
            out,
            new PrintStream(err, true, UTF_8),
            onScreen,
            false,
            environment);
    int status = Main.run(words(arguments), terminal);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static List<String> words(Object... arguments) {
    return Stream.of(arguments)
        .flatMap(argument ->
            argument instanceof String text
                ? Stream.of(text.split(" ", -1))
                : Stream.of(argument.toString()))
        .toList();
  }

  /// The output of a run that must have succeeded.
  String result() {
    assertThat(status).as(err).isZero();
    return out;
  }

  /// The lines below the header.
  List<String> rows() {
    return result().lines().skip(1).toList();
  }

  /// One column of a result that has no quoted cells.
  List<String> column(String name) {
    List<String> header = List.of(result().lines().findFirst().orElseThrow().split(",", -1));
    assertThat(header).contains(name);
    return rows().stream().map(row -> row.split(",", -1)[header.indexOf(name)]).toList();
  }

  /// Checks that it failed on its data, with no output and a message that has each of `parts`.
  void refused(String... parts) {
    failed(Main.FAILURE, parts);
  }

  void failed(int expectedStatus, String... parts) {
    assertThat(status).as(err + out).isEqualTo(expectedStatus);
    assertThat(out).isEmpty();
    assertThat(err)
        .startsWith("wick: ")
        .contains("\nTo fix: ")
        .contains(parts)
        .hasLineCount(2)
        .doesNotContain("Exception", "unexpected failure");
  }
}
