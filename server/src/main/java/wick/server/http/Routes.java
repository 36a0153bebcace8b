package wick.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Finds the routes of a path. A path that is spelt out goes before one with a `{name}`.
final class Routes {
  /// The routes of one path by method, and the values of its named segments.
  record Match(Map<String, Route> byMethod, Map<String, String> values) {}

  private final Map<String, Map<String, Route>> plain = new HashMap<>();
  private final Map<List<String>, Map<String, Route>> patterns = new LinkedHashMap<>();

  Routes(List<Route> routes) {
    for (Route route : routes) {
      Map<String, Route> byMethod =
          route.path().contains("{")
              ? patterns.computeIfAbsent(segments(route.path()), _ -> new TreeMap<>())
              : plain.computeIfAbsent(route.path(), _ -> new TreeMap<>());
      if (byMethod.put(route.method(), route) != null && !route.method().equals("HEAD")) {
        throw new IllegalArgumentException("there are two routes for " + route);
      }
      if (route.method().equals("GET")) {
        byMethod.putIfAbsent("HEAD", route);
      }
    }
  }

  /// Takes the path as it was sent, so that an encoded slash stays within its segment.
  Match match(String path) {
    Map<String, Route> exact = plain.get(path);
    if (exact != null) {
      return new Match(exact, Map.of());
    }
    List<String> segments = segments(path);
    for (Map.Entry<List<String>, Map<String, Route>> pattern : patterns.entrySet()) {
      Map<String, String> values = valuesOf(pattern.getKey(), segments);
      if (values != null) {
        return new Match(pattern.getValue(), values);
      }
    }
    throw new Refusal(Code.NOT_FOUND, "path not found");
  }

  private static @Nullable Map<String, String> valuesOf(List<String> pattern, List<String> path) {
    if (pattern.size() != path.size()) {
      return null;
    }
    Map<String, String> values = new HashMap<>();
    for (int index = 0; index < path.size(); index++) {
      String wanted = pattern.get(index);
      if (wanted.startsWith("{") && !path.get(index).isEmpty()) {
        values.put(wanted.substring(1, wanted.length() - 1), decode(path.get(index)));
      } else if (!wanted.equals(path.get(index))) {
        return null;
      }
    }
    return values;
  }

  private static String decode(String segment) {
    try {
      return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw new Refusal(Code.INVALID, "the path is not percent-encoded");
    }
  }

  private static List<String> segments(String path) {
    return List.of(path.split("/", -1));
  }
}
