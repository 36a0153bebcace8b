package wick.flux.value;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import wick.data.Text;
import wick.data.UsageException;

/// Compiles regular expressions, which then run in linear time.
public final class Regexes {
  /// RE2/J follows optional parts by recursion.
  private static final int MOST_BRANCHES = 2_000;

  private Regexes() {}

  public static Pattern compile(String source) {
    checkSize(source);
    try {
      return Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          Text.quote(source) + " is not a regular expression: " + e.getDescription(),
          "use RE2's syntax, with a backslash before punctuation that stands for itself");
    }
  }

  /// RE2/J writes counted repeats out, so that `((a{999}){999}){999}` would fill the memory.
  private static void checkSize(String source) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    long lastPart = 0;
    long branches = 0;
    for (int at = 0; at < source.length(); at++) {
      char c = source.charAt(at);
      long count = c == '{' ? repeats(source, at) : 0;
      if (count > 0) {
        size += lastPart * (count - 1);
        lastPart *= count;
      } else if (c == ')' && !groupStarts.isEmpty()) {
        lastPart = ++size - groupStarts.pop();
      } else if (c == '(') {
        groupStarts.push(size++);
      } else if (c == '?' || c == '*' || c == '+') {
        branches++;
      } else {
        at = c == '\\' ? at + 1 : c == '[' ? endOfClass(source, at) : at;
        lastPart = c == '}' || c == ',' || Character.isDigit(c) ? Math.max(lastPart, 1) : 1;
        size++;
      }
      if (size > FluxLimits.REGEX_CHARACTERS
          || branches > MOST_BRANCHES
          || groupStarts.size() > FluxLimits.NESTING) {
        throw tooLarge();
      }
    }
  }

  public static UsageException tooLarge() {
    return new UsageException(
        "the regular expression is too large", "shorten it, or use contains() for a list of names");
  }

  /// The greater count of the `{n}` or `{n,m}` at `open`, or 0.
  private static long repeats(String source, int open) {
    long most = 0;
    long count = 0;
    for (int at = open + 1; at < Math.min(source.length(), open + 12); at++) {
      char c = source.charAt(at);
      if (c != ',' && !Character.isDigit(c)) {
        return c == '}' ? most : 0;
      }
      count = c == ',' ? 0 : 10 * count + Character.digit(c, 10);
      most = Math.max(most, count);
    }
    return 0;
  }

  private static int endOfClass(String source, int open) {
    int at = open + (source.startsWith("^", open + 1) ? 2 : 1);
    for (int first = at; at < source.length() && (at == first || source.charAt(at) != ']'); at++) {
      if (source.startsWith("[:", at) && source.indexOf(":]", at) > 0) {
        at = source.indexOf(":]", at) + 1;
      } else if (source.charAt(at) == '\\') {
        at++;
      }
    }
    return at;
  }
}
