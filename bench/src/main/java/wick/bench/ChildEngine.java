package wick.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import wick.data.WickException;

/// An engine in a process of its own, which times itself.
///
/// A request is one line: the file to save the answer in, or nothing; a tab; the query. The reply
/// is a line with the nanoseconds taken. The process first prints a line to say that it is ready,
/// and ends when its input does.
final class ChildEngine implements Engine {
  private final List<String> command;
  private final Function<Question, List<String>> wordings;
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  ChildEngine(List<String> command, Function<Question, List<String>> wordings) throws IOException {
    this.command = command;
    this.wordings = wordings;
    this.process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    this.requests = process.outputWriter();
    this.replies = process.inputReader();
    reply();
  }

  @Override
  public List<String> wordings(Question question) {
    return wordings.apply(question);
  }

  @Override
  public long time(String query) throws IOException {
    return Long.parseLong(ask("", query));
  }

  @Override
  public void save(String query, Path answer) throws IOException {
    ask(answer.toString(), query);
  }

  @Override
  public void close() throws IOException {
    requests.close();
    process.onExit().join();
  }

  private String ask(String answer, String query) throws IOException {
    requests.write(answer + "\t" + query + "\n");
    requests.flush();
    return reply();
  }

  private String reply() throws IOException {
    String line = replies.readLine();
    if (line == null) {
      throw new WickException("a program ended without answering", "run it alone: " + command);
    }
    return line;
  }
}
