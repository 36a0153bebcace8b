package wick.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import wick.Result;
import wick.Table;
import wick.Wick;
import wick.data.Batch;

/// Wick's Java API, as the process behind a [ChildEngine].
public final class WickChild {
  private WickChild() {}

  /// Answers requests on the store that is its argument.
  public static void main(String[] arguments) {
    try (Wick wick = Wick.open(Path.of(arguments[0]))) {
      Table table = wick.table(WickCommand.TABLE);
      for (String line = IO.readln("ready\n"); line != null; line = IO.readln()) {
        String[] request = line.split("\t", 2);
        IO.println(answer(table, request[1].split(" ", -1), request[0]));
      }
    }
  }

  /// Its JVM has the flags that `bin/wick` would give it.
  static Engine start(Path store) throws IOException {
    List<String> flags = new ArrayList<>(List.of("@" + Processes.inProject("bin/jvm.options")));
    String more = System.getenv().getOrDefault("WICK_JAVA_OPTS", "");
    Pattern.compile("\\S+").matcher(more).results().forEach(flag -> flags.add(flag.group()));
    List<String> command = Processes.java(flags, WickChild.class, store.toString());
    return new ChildEngine(command, question -> List.of(wording(question)));
  }

  private static String wording(Question question) {
    return switch (question) {
      case Job.Bars bars -> "bars " + bars.every();
      case Question.Span span -> "span " + span.symbol() + " " + span.from() + " " + span.before();
      case Question.Last _ -> "last";
    };
  }

  private static long answer(Table table, String[] query, String file) {
    long began = System.nanoTime();
    try (Result result = run(table, query)) {
      if (file.isEmpty()) {
        for (Batch _ : result) {
          // Having each batch made is the work.
        }
      } else {
        result.writeTo(Path.of(file));
      }
    }
    return System.nanoTime() - began;
  }

  private static Result run(Table table, String[] query) {
    return switch (query[0]) {
      case "bars" -> table.bars(query[1]).run();
      case "span" -> table.ticks().symbols(query[1]).from(query[2]).before(query[3]).run();
      case "last" -> table.ticks().last().run();
      default -> throw new IllegalArgumentException("no such query: " + query[0]);
    };
  }
}
