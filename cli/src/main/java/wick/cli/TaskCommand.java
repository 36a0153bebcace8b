package wick.cli;

import java.util.List;

/// `wick task`, whose second word says what to do.
enum TaskCommand implements Subcommand {
  CREATE("FILE", "Make a task of a Flux script", "bars.flux --name bars --every 1m --offset 5s"),
  LIST("", "List the tasks", ""),
  SHOW("TASK", "Show a task and its script", "bars"),
  PAUSE("TASK", "Stop scheduling a task", "bars"),
  RESUME("TASK", "Schedule a task again, from now on", "bars"),
  RUN("TASK", "Ask for one more run of a task", "bars --at 2024-05-14T09:31"),
  RUNS("TASK", "List a task's latest runs", "bars"),
  LOGS("TASK", "Show the logs of a task's runs", "bars"),
  DELETE("TASK", "Delete a task and its runs", "bars");

  private final Usage usage;

  TaskCommand(String synopsis, String summary, String example) {
    this.usage = new Usage("task", synopsis, summary, example);
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.STORE, Flag.Group.REMOTE);
  }

  @Override
  public List<Flag> moreFlags() {
    return switch (this) {
      case CREATE -> List.of(Flag.NAME, Flag.CRON, Flag.EVERY, Flag.OFFSET, Flag.DESCRIPTION);
      case LIST, RUNS, LOGS -> List.of(Flag.FORMAT);
      case RUN -> List.of(Flag.AT);
      case SHOW, PAUSE, RESUME, DELETE -> List.of();
    };
  }

  @Override
  public Flag.Group groupOf(Flag flag) {
    return flag.group == Flag.Group.BARS ? Flag.Group.TASK : flag.group;
  }

  @Override
  public String helpOf(Flag flag) {
    return switch (flag) {
      case EVERY -> "run at each multiple of this length: 30s, 1m, 1d";
      case OFFSET -> "start each run this long after its time: 5s";
      default -> flag.help;
    };
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    TaskActions.run(this, arguments, terminal);
  }
}
