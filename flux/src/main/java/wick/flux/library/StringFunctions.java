package wick.flux.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;
import static wick.flux.value.FluxType.BOOL;
import static wick.flux.value.FluxType.INT;
import static wick.flux.value.FluxType.STRING;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.value.FluxLimits;
import wick.flux.value.Regexes;

/// The packages `strings` and `regexp`.
public final class StringFunctions {
  private StringFunctions() {}

  public static void register(Builtins builtins) {
    builtins.scalar("strings.toUpper", "v", STRING, args -> v(args).toUpperCase(Locale.ROOT));
    builtins.scalar("strings.toLower", "v", STRING, args -> v(args).toLowerCase(Locale.ROOT));
    builtins.scalar("strings.trimSpace", "v", STRING, args -> v(args).strip());
    builtins.scalar("strings.trim", "v, cutset", STRING, StringFunctions::trim);
    builtins.scalar("strings.trimPrefix", "v, prefix", STRING, StringFunctions::trimPrefix);
    builtins.scalar("strings.trimSuffix", "v, suffix", STRING, StringFunctions::trimSuffix);
    builtins.scalar(
        "strings.hasPrefix", "v, prefix", BOOL, args -> v(args).startsWith(args.string("prefix")));
    builtins.scalar(
        "strings.hasSuffix", "v, suffix", BOOL, args -> v(args).endsWith(args.string("suffix")));
    builtins.scalar(
        "strings.containsStr", "v, substr", BOOL, args -> v(args).contains(args.string("substr")));
    builtins.scalar("strings.index", "v, substr", INT, StringFunctions::index);
    builtins.scalar("strings.strlen", "v", INT, args -> v(args).codePoints().count());
    builtins.scalar("strings.substring", "v, start, end", STRING, StringFunctions::substring);
    builtins.scalar(
        "strings.replace", "v, t, u, i", STRING, args -> replace(args, args.integer("i")));
    builtins.scalar("strings.replaceAll", "v, t, u", STRING, args -> replace(args, -1));
    builtins.scalar(
        "strings.joinStr", "arr, v", STRING, args -> join(args.strings("arr"), v(args)));
    builtins.define("strings.split", "v, t", args -> split(v(args), args.string("t"), -1));
    builtins.define("regexp.compile", "v", args -> Regexes.compile(v(args)));
    builtins.scalar("regexp.quoteMeta", "v", STRING, args -> Pattern.quote(v(args)));
    builtins.scalar("regexp.matchRegexpString", "r, v", BOOL, args -> matcher(args).find());
    builtins.scalar("regexp.findString", "r, v", STRING, StringFunctions::findString);
    builtins.scalar("regexp.replaceAllString", "r, v, t", STRING, StringFunctions::replaceMatches);
  }

  private static String v(Args args) {
    return args.string("v");
  }

  private static String trim(Args args) {
    Set<Integer> cut = args.string("cutset").codePoints().boxed().collect(toSet());
    int[] points = v(args).codePoints().dropWhile(cut::contains).toArray();
    int end = points.length;
    while (end > 0 && cut.contains(points[end - 1])) {
      end--;
    }
    return new String(points, 0, end);
  }

  private static String trimPrefix(Args args) {
    String prefix = args.string("prefix");
    return v(args).substring(v(args).startsWith(prefix) ? prefix.length() : 0);
  }

  private static String trimSuffix(Args args) {
    String suffix = args.string("suffix");
    return v(args)
        .substring(0, v(args).length() - (v(args).endsWith(suffix) ? suffix.length() : 0));
  }

  /// In bytes, as Flux counts it.
  private static long index(Args args) {
    int at = v(args).indexOf(args.string("substr"));
    return at < 0 ? -1 : v(args).substring(0, at).getBytes(UTF_8).length;
  }

  private static String substring(Args args) {
    int[] points = v(args).codePoints().toArray();
    int start = Math.clamp(args.integer("start"), 0, points.length);
    return new String(points, start, Math.clamp(args.integer("end"), start, points.length) - start);
  }

  private static String replace(Args args, long most) {
    return join(split(v(args), args.string("t"), most), args.string("u"));
  }

  /// Cuts at most so many times, or everywhere if that is negative.
  private static List<String> split(String text, String separator, long most) {
    List<String> parts = new ArrayList<>();
    int from = 0;
    while (parts.size() != most && from < text.length()) {
      int at =
          separator.isEmpty() ? text.offsetByCodePoints(from, 1) : text.indexOf(separator, from);
      if (at < 0 || at == text.length()) {
        break;
      }
      parts.add(text.substring(from, at));
      from = at + separator.length();
    }
    parts.add(text.substring(from));
    return parts;
  }

  private static String join(List<String> parts, String separator) {
    FluxLimits.checkString(
        parts.stream().mapToLong(String::length).sum() + (parts.size() - 1L) * separator.length());
    return String.join(separator, parts);
  }

  private static Matcher matcher(Args args) {
    return args.regex("r").matcher(v(args));
  }

  private static String findString(Args args) {
    Matcher matcher = matcher(args);
    return matcher.find() ? matcher.group() : "";
  }

  /// In the replacement, `$1` is what the first group matched.
  private static String replaceMatches(Args args) {
    Matcher matcher = matcher(args);
    String template = args.string("t");
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (; matcher.find(); from = matcher.end()) {
      args.run().checkpoint();
      text.append(v(args), from, matcher.start());
      for (int at = 0; at < template.length(); at++) {
        boolean refers = template.charAt(at) == '$' && at + 1 < template.length();
        int group = refers ? Character.digit(template.charAt(at + 1), 10) : -1;
        if (group < 0) {
          text.append(template.charAt(at));
        } else {
          text.append(
              group > matcher.groupCount() ? "" : requireNonNullElse(matcher.group(group), ""));
          at++;
        }
        FluxLimits.checkString(text.length());
      }
    }
    return text.append(v(args), from, v(args).length()).toString();
  }
}
