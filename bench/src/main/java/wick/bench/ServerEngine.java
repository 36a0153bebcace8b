package wick.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// A server's table of ticks. Its times include sending the result as CSV over loopback.
record ServerEngine(Server server, Layout layout) implements Engine {
  @Override
  public List<String> wordings(Question question) {
    return List.of(server.wording(question, WickCommand.TABLE, layout));
  }

  @Override
  public long time(String query) throws IOException {
    return server.time(query);
  }

  @Override
  public void save(String query, Path answer) throws IOException {
    server.save(query, answer);
  }

  @Override
  public String format() {
    return "csv";
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
