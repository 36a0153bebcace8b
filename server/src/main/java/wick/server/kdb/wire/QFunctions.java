package wick.server.kdb.wire;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions that filters and analytics name, as q sends them.
public final class QFunctions {
  /// `med` is written in k, and comes as its source.
  private static final Q.Lambda MEDIAN = new Q.Lambda("q", "k){avg x(<x)@_.5*-1 0+#x,:()}");

  private static final Map<String, Q> BY_NAME = byName();

  private QFunctions() {}

  private static Map<String, Q> byName() {
    Map<String, Q> all = new HashMap<>(Map.of("med", MEDIAN));
    Map.of(
            "first", 3, "count", 13, "not", 15, "avg", 23, "last", 24, "sum", 25, "min", 27, "max",
            28)
        .forEach((name, code) -> all.put(name, new Q.Primitive(Codes.UNARY, code)));
    Map.of("prd", 26, "var", 42, "dev", 43)
        .forEach((name, code) -> all.put(name, new Q.Primitive(Codes.UNARY, code)));
    Map.of(
            "=", 8, "<", 9, ">", 10, "~", 15, "in", 23, "within", 24, "like", 25, "wsum", 29,
            "wavg", 30)
        .forEach((name, code) -> all.put(name, new Q.Primitive(Codes.BINARY, code)));
    Map.of(">=", "<", "<=", ">", "<>", "=")
        .forEach((name, opposite) ->
            all.put(
                name,
                new Q.Compound(
                    Codes.COMPOSITION, Stream.of("not", opposite).map(all::get).toList())));
    return Map.copyOf(all);
  }

  public static @Nullable Q named(String name) {
    return BY_NAME.get(name);
  }

  /// Null for any other value.
  public static @Nullable String nameOf(Q function) {
    // Versions of kdb+ differ in the namespace, and in how the source starts and ends.
    if (function instanceof Q.Lambda lambda) {
      return lambda.source().matches("(k\\))?\\Q{avg x(<x)@_.5*-1 0+#x\\E(,:\\(\\))?}")
          ? "med"
          : null;
    }
    return BY_NAME.entrySet().stream()
        .filter(known -> known.getValue().equals(function))
        .map(Map.Entry::getKey)
        .findAny()
        .orElse(null);
  }
}
