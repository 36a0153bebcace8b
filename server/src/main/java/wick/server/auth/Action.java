package wick.server.auth;

import java.util.Locale;
import wick.data.Text;
import wick.data.UsageException;

/// What a permission allows. Neither implies the other.
public enum Action {
  READ,
  WRITE;

  public static Action parse(String text) {
    return switch (text) {
      case "read" -> READ;
      case "write" -> WRITE;
      default ->
          throw new UsageException(Text.quote(text) + " is not an action", "use read or write");
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
