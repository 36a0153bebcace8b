package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.write.Results.counting;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wick.data.WickException;

class OutputFileTest {
  private static final Output CSV = Results.output(Format.CSV);
  private static final String TWO_ROWS = "n\n0\n1\n";

  @TempDir Path folder;

  private static void writeTwoRows(Path file) {
    CSV.write(counting(2), file, _ -> {});
  }

  @Test
  void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    LongConsumer failure =
        _ -> {
          throw new WickException("a row is bad", "mend it");
        };

    assertThatThrownBy(() -> CSV.write(counting(2), file, failure)).hasMessageContaining("is bad");

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void aReplacedFileKeepsItsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw--w--w-"));

    writeTwoRows(file);

    assertThat(file).hasContent(TWO_ROWS);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw--w--w-");
  }

  @Test
  void aNewFileGetsTheUsualPermissions() throws IOException {
    writeTwoRows(folder.resolve("out.csv"));

    assertThat(Files.getPosixFilePermissions(folder.resolve("out.csv")))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("usual"))));
  }

  @Test
  void aLinkIsFollowedEvenToAFileThatIsYetToBeMade() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("real.csv"));

    writeTwoRows(link);

    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("real.csv")).hasContent(TWO_ROWS);
  }

  @Test
  void aHopelessFileIsRefusedBeforeAnyWork() throws IOException {
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

    assertThatThrownBy(() -> Output.checkWritable(folder)).hasMessageContaining("it is a folder");
    assertThatThrownBy(() -> Output.checkWritable(folder.resolve("missing/out.csv")))
        .hasMessageContaining("its folder does not exist");
    assertThatThrownBy(() -> Output.checkWritable(loop)).hasMessageContaining("form a loop");
  }

  @Test
  void aNamedPipeIsWrittenInPlace() throws Exception {
    Path pipe = folder.resolve("pipe");
    new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();

    writeTwoRows(pipe);

    assertThat(Files.isRegularFile(pipe)).isFalse();
    assertThat(reader.getInputStream()).hasContent(TWO_ROWS);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsReported() {
    assertThatThrownBy(() -> writeTwoRows(Path.of("/dev/full")))
        .isInstanceOf(WickException.class)
        .hasMessageContainingAll("cannot write /dev/full", "disk has room");
  }

  @Test
  void aClosedPipeIsReported() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();

    try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
      assertThatThrownBy(() -> CSV.write(counting(2), out, _ -> {}))
          .isInstanceOf(WickException.class)
          .hasMessageContaining("cannot write the output");
    }
  }

  @Test
  void standardOutputIsAppendedToWhereItLeadsToAFile() throws Exception {
    Path log = Files.writeString(folder.resolve("log"), "earlier\n");

    child("/dev/stdout")
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start()
        .waitFor();

    assertThat(log).hasContent("earlier\n" + TWO_ROWS);
  }

  @Test
  void aProcessThatIsToldToStopLeavesNoDraft() throws Exception {
    Process process = child(folder.resolve("out.csv").toString(), "stall").start();
    assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("writing");
    assertThat(folder).isNotEmptyDirectory();

    process.destroy();
    process.waitFor();

    assertThat(folder).isEmptyDirectory();
  }

  private static ProcessBuilder child(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    ProcessBuilder child = new ProcessBuilder(java, "-cp", classPath, Child.class.getName());
    child.command().addAll(List.of(arguments));
    return child;
  }

  static final class Child {
    private Child() {}

    static void main(String[] arguments) {
      CSV.write(
          counting(2),
          Path.of(arguments[0]),
          _ -> {
            while (arguments.length > 1) {
              System.out.println("writing");
              LockSupport.park();
            }
          });
    }
  }
}
