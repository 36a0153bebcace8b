package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.flux.CsvDialect;

/// `wick flux --url`
final class RemoteFlux {
  /// No result starts so, since its first columns are `result` and `table`.
  private static final String FAILURE = "\r\n#default,,\r\n,error,reference\r\n,";

  private static final int TAIL_BYTES = 64 << 10;

  private RemoteFlux() {}

  static void run(String source, Client client, OutputStream out) throws IOException {
    byte[] body =
        JsonMapper.shared()
            .writeValueAsBytes(Map.of("query", source, "dialect", CsvDialect.ANNOTATED));
    Request request =
        Request.post("/api/v2/query").sending("application/json", sink -> sink.write(body));
    byte[] earlier = {};
    byte[] latest = {};
    try (Reply reply = client.send(request)) {
      byte[] more = reply.readNBytes(TAIL_BYTES);
      while (more.length > 0) {
        out.write(more);
        earlier = latest;
        latest = more;
        more = reply.readNBytes(TAIL_BYTES);
      }
    }
    refuseIfFailed(new String(earlier, UTF_8) + new String(latest, UTF_8));
  }

  /// A failure after the first rows comes as a last table.
  private static void refuseIfFailed(String tail) {
    int start = tail.lastIndexOf(FAILURE);
    // A result ends with a blank line, so text in its cells cannot pass for this.
    if (start >= 0 && !tail.endsWith("\r\n\r\n")) {
      String cell = tail.substring(start + FAILURE.length(), tail.lastIndexOf(','));
      throw Reply.failure(
          "the script failed after its first rows: "
              + cell.replaceAll("^\"|\"$", "").replace("\"\"", "\""));
    }
  }
}
