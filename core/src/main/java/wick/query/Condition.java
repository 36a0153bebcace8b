package wick.query;

import java.util.List;
import java.util.stream.Stream;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.UsageException;

/// A test of one column, such as `currency=USD` or `size>=100`. A null passes none.
///
/// @param values more than one only for `=` and `!=`, where they mean "any of" and "none of"
public record Condition(String column, Operator operator, List<String> values) {
  /// Longer signs come first, so that `<=` is not read as `<`.
  public enum Operator {
    NOT_EQUAL("!="),
    AT_MOST("<="),
    AT_LEAST(">="),
    EQUAL("="),
    LESS("<"),
    GREATER(">");

    private final String sign;

    Operator(String sign) {
      this.sign = sign;
    }

    boolean takesList() {
      return this == EQUAL || this == NOT_EQUAL;
    }

    /// Whether a value passes, given how it compares with the condition's.
    boolean holds(int comparison) {
      return switch (this) {
        case EQUAL -> comparison == 0;
        case NOT_EQUAL -> comparison != 0;
        case LESS -> comparison < 0;
        case AT_MOST -> comparison <= 0;
        case GREATER -> comparison > 0;
        case AT_LEAST -> comparison >= 0;
      };
    }
  }

  /// Reads `COLUMN SIGN VALUE`. A value in quotes is one value, commas and all.
  public static Condition parse(String typed) {
    String text = typed.replaceFirst("^([^=<>!]*)==", "$1=").replaceFirst("^([^=<>!]*)<>", "$1!=");
    for (int at = 1; at < text.length(); at++) {
      for (Operator operator : Operator.values()) {
        if (text.startsWith(operator.sign, at)) {
          String value = text.substring(at + operator.sign.length()).strip();
          return new Condition(
              text.substring(0, at).strip(), operator, values(typed, value, operator));
        }
      }
    }
    throw malformed(typed);
  }

  @Override
  public String toString() {
    return column + operator.sign + String.join(",", values);
  }

  /// Whether it looks for a value that is not a number.
  boolean isAboutText() {
    return operator.takesList() && !values.stream().allMatch(NumberText::isNumber);
  }

  private static List<String> values(String typed, String value, Operator operator) {
    if (value.matches("'[^']*'|\"[^\"]*\"")) {
      return List.of(value.substring(1, value.length() - 1));
    }
    if (value.isEmpty() || value.matches("(?s).*[=<>].*")) {
      throw malformed(typed);
    }
    return operator.takesList()
        ? Stream.of(value.split(",", -1)).map(String::strip).toList()
        : List.of(value);
  }

  private static UsageException malformed(String typed) {
    return new UsageException(
        Text.quote(typed) + " is not one condition",
        "write a column, one of = != < <= > >= and a value, as in --where 'size>=100', with quotes around a value that has such a sign, and repeat --where for more");
  }
}
