package wick.fetch;

import java.net.http.HttpRequest;
import wick.data.UsageException;

/// A request header. Its value is taken for a secret.
public record Header(String name, String value) {
  public Header {
    try {
      HttpRequest.newBuilder().header(name, value);
    } catch (IllegalArgumentException _) {
      throw malformed();
    }
  }

  /// Reads `Name: value`.
  public static Header parse(String text) {
    String[] sides = text.split(":", 2);
    if (sides.length < 2) {
      throw malformed();
    }
    return new Header(sides[0].strip(), sides[1].strip());
  }

  /// Quotes nothing, since a mistyped header may have its secret anywhere.
  private static UsageException malformed() {
    return new UsageException(
        "a header is malformed, or is one that only Wick may set, such as Host",
        "write it as in --header 'Authorization: Bearer TOKEN'");
  }

  @Override
  public String toString() {
    return name + ": ...";
  }
}
