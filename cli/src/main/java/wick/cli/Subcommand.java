package wick.cli;

import com.google.errorprone.annotations.Immutable;
import java.util.Locale;

/// A command of two words, whose second is the name of an enum's constant.
interface Subcommand extends Command {
  /// What its help says. The example is what follows the two words.
  @Immutable
  record Usage(String family, String synopsis, String summary, String example) {}

  String name();

  Usage usage();

  @Override
  default String words() {
    return usage().family() + " " + name().toLowerCase(Locale.ROOT);
  }

  @Override
  default String synopsis() {
    return usage().synopsis();
  }

  @Override
  default String summary() {
    return usage().summary();
  }

  @Override
  default String example() {
    return ("wick " + words() + " " + usage().example()).strip();
  }
}
