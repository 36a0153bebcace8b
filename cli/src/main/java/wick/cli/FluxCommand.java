package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import wick.data.Text;
import wick.data.WickException;
import wick.flux.value.FluxLimits;

/// `wick flux`
final class FluxCommand implements Command {
  /// Enough for any script that is within the limit on characters.
  private static final int MOST_BYTES = 4 * FluxLimits.SCRIPT_CHARACTERS + 1;

  @Override
  public String words() {
    return "flux";
  }

  @Override
  public String synopsis() {
    return "SCRIPT";
  }

  @Override
  public String summary() {
    return "Run a Flux script: a file, - for standard input, or the text itself";
  }

  @Override
  public String example() {
    return "wick flux 'from(bucket: \"default\") |> range(start: 0) |> last()'";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.STORE, Flag.Group.REMOTE);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    String source = source(arguments.operands(1, 1).getFirst(), terminal);
    try (OutputStream out =
        new BufferedOutputStream(
            terminal.isOutputOnScreen() ? new ScreenLines(terminal) : terminal.out())) {
      if (ServerFlags.nameAServer(arguments)) {
        RemoteFlux.run(source, ServerFlags.client(arguments, terminal), out);
      } else {
        LocalFlux.run(source, arguments, out);
      }
    } catch (IOException e) {
      throw WickException.io("cannot write the output", e, "check where it goes");
    }
  }

  /// Every script that gives a table calls a function, so text with no bracket must be a file.
  static String source(String operand, Terminal terminal) {
    if (operand.contains("(") && !new File(operand).isFile()) {
      return operand;
    }
    try (InputStream in =
        operand.equals("-") ? terminal.in() : Files.newInputStream(Path.of(operand))) {
      return new String(in.readNBytes(MOST_BYTES), UTF_8);
    } catch (IOException e) {
      throw WickException.io("cannot read the script " + Text.quote(operand), e, "check its path");
    }
  }

  /// Spells out the controls in each line, which a terminal would obey.
  private static final class ScreenLines extends OutputStream {
    private final Terminal terminal;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    ScreenLines(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public void write(int value) {
      if (value == '\n') {
        terminal.print(Text.printable(line.toString(UTF_8).stripTrailing()) + "\n");
        line.reset();
      } else {
        line.write(value);
      }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int at = offset; at < offset + length; at++) {
        write(bytes[at]);
      }
    }
  }
}
