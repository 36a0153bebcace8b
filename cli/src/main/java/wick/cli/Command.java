package wick.cli;

import java.util.List;

/// One of the program's commands.
interface Command {
  /// What users type for it, as in `bars` or `table list`.
  String words();

  /// What follows the name, as in `SOURCE... --every LENGTH`.
  String synopsis();

  /// One line, for the list of commands.
  String summary();

  /// A command line that a new user could paste.
  String example();

  /// The groups of flags that it takes, besides those that every command does.
  List<Flag.Group> flags();

  /// The flags that it takes from other groups.
  default List<Flag> moreFlags() {
    return List.of();
  }

  /// Where its help lists a flag.
  default Flag.Group groupOf(Flag flag) {
    return flag.group;
  }

  /// What a flag means to it.
  default String helpOf(Flag flag) {
    return flag.help;
  }

  void run(Arguments arguments, Terminal terminal);
}
