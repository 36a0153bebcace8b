package wick.bench;

import static java.util.Comparator.comparingLong;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import wick.data.Text;

/// Warms one engine, finds its quickest wording, and times that. The questions are asked in turn.
final class Drill {
  private static final Duration WARMING = Duration.ofSeconds(3);
  private static final Duration TIMING = Duration.ofSeconds(1);

  private final Engine engine;
  private final List<Question> questions;
  private final double scale;

  /// The least time that each wording has taken.
  private final long[] bestNanos;

  private int asked;

  /// @param scale shortens the drill along with the data
  Drill(Engine engine, List<Question> questions, double scale) {
    this.engine = engine;
    this.questions = questions;
    this.scale = scale;
    this.bestNanos = new long[engine.wordings(questions.getFirst()).size()];
  }

  /// Returns each wording's answer to the first question. Saving them counts as warming, so that a
  /// query of many seconds is not run once more for that.
  ///
  /// @param files gives a path that ends as it is told
  List<Path> warm(Function<String, Path> files) throws IOException {
    long deadline = deadline(WARMING);
    List<Path> answers = new ArrayList<>();
    List<String> queries = nextQueries();
    for (int wording = 0; wording < bestNanos.length; wording++) {
      answers.add(files.apply(wording + "." + engine.format()));
      long began = System.nanoTime();
      engine.save(queries.get(wording), answers.getLast());
      bestNanos[wording] = System.nanoTime() - began;
    }
    while (isBefore(deadline)) {
      queries = nextQueries();
      for (int wording = 0; wording < bestNanos.length; wording++) {
        bestNanos[wording] = Math.min(bestNanos[wording], engine.time(queries.get(wording)));
      }
    }
    return answers;
  }

  /// Repeats for [#TIMING], and `runs` times or more unless that takes over [Turns#ENOUGH].
  List<Measurement> repeat(int runs) throws IOException {
    int wording = quickest();
    long least = deadline(TIMING);
    long most = System.nanoTime() + Turns.ENOUGH.toNanos();
    List<Measurement> repeats = new ArrayList<>();
    do {
      repeats.add(new Measurement(engine.time(nextQueries().get(wording)) / 1e9, Double.NaN));
    } while (isBefore(repeats.size() < runs ? most : least));
    return repeats;
  }

  String choice() {
    return Text.format("wording %d of %d", quickest() + 1, bestNanos.length);
  }

  private int quickest() {
    return IntStream.range(0, bestNanos.length)
        .boxed()
        .min(comparingLong(wording -> bestNanos[wording]))
        .orElseThrow();
  }

  private List<String> nextQueries() {
    return engine.wordings(questions.get(asked++ % questions.size()));
  }

  private long deadline(Duration atFullSize) {
    return System.nanoTime() + (long) (atFullSize.toNanos() * scale);
  }

  private static boolean isBefore(long deadline) {
    return System.nanoTime() - deadline < 0;
  }
}
