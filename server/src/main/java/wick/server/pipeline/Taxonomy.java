package wick.server.pipeline;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// The labels, such as a region and a data source, that link tables and queries to pipelines.
final class Taxonomy {
  private Taxonomy() {}

  /// Keys are kept as queries spell them: `data-source` becomes `dataSource`.
  static Map<String, String> read(Setting map) {
    Map<String, String> labels = new TreeMap<>();
    map.entries().forEach((key, value) -> labels.put(camelCase(key), value.text()));
    if (labels.isEmpty()) {
      throw map.wrong("the taxonomy is empty", "give it a line such as data-source: demo");
    }
    return Collections.unmodifiableMap(labels);
  }

  private static String camelCase(String key) {
    return Pattern.compile("-(\\p{Alnum})")
        .matcher(key)
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }
}
