package wick.read.layout;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Parallel;
import wick.read.archive.Input;

/// Plans many inputs, once for each family of files that start alike.
///
/// Planning a small file takes longer than reading it. A vendor's files mostly differ only in their
/// digits, so they share one plan, and the scan still checks every row against it.
public final class Plans {
  /// Up to this many inputs, sharing saves nothing that can be noticed.
  private static final int FEW = 16;

  /// Files of one family have the same folder, bar its digits, and the same first two lines, bar
  /// their digits and the second's letters.
  private record Family(String folder, String start) {}

  private Plans() {}

  /// The reading of each input that is not blank, in order.
  public static List<Reading> of(List<Input> inputs, Hints hints, int threads) {
    if (inputs.size() <= FEW) {
      return Parallel.map(inputs, threads, input -> Planner.plan(input, hints));
    }
    Map<Family, Input> firsts = new HashMap<>();
    Map<Input, Input> models = new LinkedHashMap<>();
    for (Input input : inputs) {
      Family family = familyOf(input);
      models.put(input, family == null ? input : firsts.computeIfAbsent(family, _ -> input));
    }
    Map<Input, SharedPlan> plans = new HashMap<>();
    List<Input> distinct = models.values().stream().distinct().toList();
    for (Planner planner : Parallel.map(distinct, threads, model -> Planner.of(model, hints))) {
      plans.put(planner.reading.input(), new SharedPlan(planner));
    }
    return Parallel.map(
        inputs,
        threads,
        input -> {
          SharedPlan model = plans.get(models.get(input));
          Reading shared = model == null ? null : model.readingOf(input);
          return shared != null ? shared : Planner.plan(input, hints);
        });
  }

  private static @Nullable Family familyOf(Input input) {
    String head = input.head();
    int firstEnd = head.indexOf('\n');
    int secondEnd = head.indexOf('\n', firstEnd + 1);
    if (secondEnd < 0 || input.isParquet()) {
      return null;
    }
    String start = masked(head.substring(0, secondEnd), firstEnd);
    // An empty row or a remark shows nothing of the rows below it.
    if (start.indexOf('9', firstEnd) < 0 || start.charAt(firstEnd + 1) == '#') {
      return null;
    }
    String path = input.path();
    return new Family(masked(path.substring(0, path.lastIndexOf('/')), Integer.MAX_VALUE), start);
  }

  /// The text with each digit as 9, and each letter after `lettersFrom` as A.
  private static String masked(String text, int lettersFrom) {
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; at++) {
      char c = chars[at];
      boolean letter = at > lettersFrom && (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
      chars[at] = c >= '0' && c <= '9' ? '9' : letter ? 'A' : c;
    }
    return new String(chars);
  }
}
