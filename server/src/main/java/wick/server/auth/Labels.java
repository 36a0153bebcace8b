package wick.server.auth;

import wick.data.Text;
import wick.data.UsageException;

/// Checks the names and descriptions that people give.
public final class Labels {
  private static final int NAME_CHARACTERS = 255;
  private static final int DESCRIPTION_CHARACTERS = 2_000;

  private Labels() {}

  public static String name(String name, String of) {
    if (name.isBlank()
        || name.length() > NAME_CHARACTERS
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new UsageException(
          Text.quote(name) + " cannot be the name of " + of,
          "use 1 to " + NAME_CHARACTERS + " printable characters");
    }
    return name;
  }

  public static String description(String text) {
    if (text.length() > DESCRIPTION_CHARACTERS) {
      throw new UsageException(
          "the description is too long",
          Text.format("use at most %,d characters", DESCRIPTION_CHARACTERS));
    }
    return text;
  }
}
