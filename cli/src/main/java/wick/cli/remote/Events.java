package wick.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import wick.data.WickException;

/// Reads server-sent events as they come.
public final class Events {
  /// One event, with each of its lines of data.
  public record Event(String name, List<String> lines) {
    /// For `ready`.
    public boolean saysTableIsMissing() {
      return JsonMapper.shared().readTree(lines.getFirst()).path("missing").asBoolean(false);
    }

    /// The failure that this tells of, in the form of an error's body.
    public WickException failure() {
      String message = Refusal.messageIn(String.join("\n", lines).getBytes(UTF_8));
      return Refusal.inWords(
          "the server ended the stream: " + message,
          "follow it again, with --from to leave no gap",
          WickException::new);
    }
  }

  private final Iterator<String> lines;

  public Events(Reply reply) {
    this.lines = new BufferedReader(new InputStreamReader(reply, UTF_8)).lines().iterator();
  }

  /// Waits for the next whole event. The stream is not expected to end without a word.
  public Event next() {
    String name = "message";
    List<String> data = new ArrayList<>();
    while (lines.hasNext()) {
      String line = lines.next();
      if (line.startsWith("event: ")) {
        name = line.substring("event: ".length());
      } else if (line.startsWith("data: ")) {
        data.add(line.substring("data: ".length()));
      } else if (line.isEmpty() && !data.isEmpty()) {
        return new Event(name, data);
      }
    }
    throw new WickException(
        "the stream was cut short", "follow it again, with --from to leave no gap");
  }
}
