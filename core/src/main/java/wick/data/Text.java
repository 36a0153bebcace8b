package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/// Pieces of messages.
public final class Text {
  private static final int NAMES_SHOWN = 3;
  private static final int QUOTED_LENGTH = 60;

  private Text() {}

  /// `String.format`, the same in every locale.
  @FormatMethod
  public static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }

  /// "1 row", "1,200 rows".
  public static String count(long count, String noun) {
    return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /// The first few of some names, and how many more there are.
  public static String some(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
    return names.size() > NAMES_SHOWN
        ? format("%s and %,d more", first, names.size() - NAMES_SHOWN)
        : first;
  }

  /// A value from a file, in quotes and cut to a length that suits a message.
  public static String quote(String value) {
    boolean cut = value.length() > QUOTED_LENGTH;
    return '"' + printable(cut ? value.substring(0, QUOTED_LENGTH) + "..." : value) + '"';
  }

  /// Spells out the characters that would steer a terminal or reorder its text.
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        safe.append(format("\\x%02x", (int) c));
      } else if (isUnprintable(c)) {
        safe.append(format("\\u%04x", (int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /// Whether [#printable] spells it out.
  public static boolean isUnprintable(char c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  /// Up to `most` of `known`, those most like `typed` first. Case and punctuation count least.
  public static List<String> nearest(String typed, Collection<String> known, int most) {
    record Candidate(String text, int distance) {}
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    String wanted = lettersAndDigits(typed);
    return known.stream()
        .map(text -> new Candidate(text, edits.apply(wanted, lettersAndDigits(text))))
        .sorted(Comparator.comparingInt(Candidate::distance).thenComparing(Candidate::text))
        .limit(most)
        .map(Candidate::text)
        .toList();
  }

  /// The text less the white space at its ends, no-break spaces and byte-order marks included.
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return c == ' '
        || c == '\t'
        || c == '\r'
        || (c > 127 && (Character.isSpaceChar(c) || c == 0xFEFF));
  }

  /// The text as a part of a URL has it, with a space as `%20`.
  public static String percentEncoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /// The text in lower case, with nothing but its letters and digits.
  public static String lettersAndDigits(String text) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLetterOrDigit(text.charAt(i))) {
        kept.append(Character.toLowerCase(text.charAt(i)));
      }
    }
    return kept.toString();
  }
}
