package wick.flux.value;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// Compiles regular expressions, which then run in linear time.
public final class Regexes {
  /// What a group, an alternative or an optional part counts as. RE2/J follows these by recursion.
  private static final int BRANCH = 40;

  private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,4})(,(\\d{0,4}))?\\}");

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
    if (source.length() > FluxLimits.REGEX_CHARACTERS) {
      throw tooLarge();
    }
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    long lastPart = 0;
    for (int at = 0; at < source.length(); at++) {
      char c = source.charAt(at);
      long before = size;
      Matcher repeat = c == '{' ? repeatAt(source, at) : null;
      if (repeat != null) {
        String upper = requireNonNullElse(repeat.group(3), "");
        long least = Long.parseLong(repeat.group(1));
        long most = upper.isEmpty() ? least : Math.max(least, Long.parseLong(upper));
        size += lastPart * most + BRANCH * (most - least);
        lastPart += size - before;
        at += repeat.end() - 1;
      } else if (c == '?' || c == '*' || c == '+' || c == '|') {
        size += BRANCH;
        lastPart += BRANCH;
      } else if (c == '(') {
        groupStarts.push(size);
      } else if (c == ')' && !groupStarts.isEmpty()) {
        size += BRANCH;
        lastPart = size - groupStarts.pop();
      } else {
        at = c == '\\' ? at + 1 : c == '[' ? endOfClass(source, at) : at;
        lastPart = 1;
        size++;
      }
      if (size > FluxLimits.REGEX_CHARACTERS || groupStarts.size() > FluxLimits.NESTING) {
        throw tooLarge();
      }
    }
  }

  private static UsageException tooLarge() {
    return new UsageException(
        "the regular expression is too large", "shorten it, or use contains() for a list of names");
  }

  private static @Nullable Matcher repeatAt(String source, int at) {
    Matcher repeat = REPEAT.matcher(source.substring(at, Math.min(source.length(), at + 11)));
    return repeat.lookingAt() ? repeat : null;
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
