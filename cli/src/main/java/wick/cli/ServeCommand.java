package wick.cli;

import java.util.List;

/// `wick serve`
final class ServeCommand implements Command {
  @Override
  public String words() {
    return "serve";
  }

  @Override
  public String synopsis() {
    return "";
  }

  @Override
  public String summary() {
    return "Take live feeds and serve queries over HTTP";
  }

  @Override
  public String example() {
    return "wick serve --port 8086";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.STORE, Flag.Group.SERVING);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> _ = arguments.operands(0, 0);
    Serving.run(arguments, terminal);
  }
}
