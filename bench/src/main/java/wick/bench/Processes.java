package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Runs other programs.
final class Processes {
  private Processes() {}

  /// The path of one of the project's own files.
  static String inProject(String file) {
    return Path.of(System.getProperty("wick.root", "."), file).toAbsolutePath().toString();
  }

  /// The command that runs `main` with this JVM's JDK and class path.
  static List<String> java(List<String> flags, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  /// Asks the process to end, and waits until it has.
  static void stop(Process process) {
    process.destroy();
    process.onExit().join();
  }

  /// The most resident memory that a running process has had, where Linux says, or else NaN.
  static double peakMegabytes(Process process) throws IOException {
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    List<String> lines = Files.isReadable(status) ? Files.readAllLines(status) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
        .findFirst()
        .orElse(Double.NaN);
  }

  /// What the program printed, or nothing if it is missing or fails.
  static Optional<String> attempt(String... command) {
    try {
      return Optional.of(output(new ProcessBuilder(command).redirectError(Redirect.DISCARD)));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /// Runs the program to its end, and returns what it printed.
  ///
  /// @throws IOException also if its exit status is not zero
  static String output(ProcessBuilder program) throws IOException {
    Process process = program.start();
    try (InputStream printed = process.getInputStream()) {
      String text = new String(printed.readAllBytes(), UTF_8).strip();
      int status = process.waitFor();
      if (status != 0) {
        throw new IOException("exit status " + status);
      }
      return text;
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }
}
