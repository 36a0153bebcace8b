package wick.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// What a request must show before its endpoint is called.
public enum Access {
  OPEN,

  /// `Authorization: Token T`, or `Bearer T`.
  TOKEN,

  /// Those, or as InfluxDB 1 has it: `Token user:T`, the Basic password, or the parameter `p`.
  V1_TOKEN;

  /// What the request offers that may be a token.
  List<String> offered(Call call) {
    String header = Objects.requireNonNullElse(call.header("Authorization"), "");
    int space = header.indexOf(' ');
    String scheme = header.substring(0, Math.max(space, 0)).toLowerCase(Locale.ROOT);
    String value = header.substring(space + 1).strip();
    if (scheme.equals("token") || scheme.equals("bearer")) {
      return this == V1_TOKEN ? List.of(value, afterUser(value)) : List.of(value);
    }
    if (this != V1_TOKEN) {
      return List.of();
    }
    return scheme.equals("basic") ? basicPassword(value) : call.parameters("p");
  }

  private static List<String> basicPassword(String encoded) {
    try {
      return List.of(afterUser(new String(Base64.getDecoder().decode(encoded), UTF_8)));
    } catch (IllegalArgumentException _) {
      return List.of();
    }
  }

  private static String afterUser(String credentials) {
    return credentials.substring(credentials.indexOf(':') + 1);
  }
}
