package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// Reads, compares and shows `http` and `https` links.
final class Links {
  /// What browsers accept in a link and [URI] does not.
  private static final Pattern UNESCAPED =
      Pattern.compile("[^\\x21-\\x7e]+|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

  private static final int LAST_PORT = 65_535;

  private Links() {}

  /// A link that the user gave.
  static URI parse(String text) {
    URI link = Fetch.isUrl(text) ? resolve(URI.create("/"), text) : null;
    if (link == null) {
      // Where a link cannot be parsed, nothing tells which part of it is secret.
      throw new UsageException(
          "the URL is not a well-formed http or https link",
          "write it as in https://example.com/ticks/, with any @ or / in a password percent-encoded");
    }
    return link;
  }

  /// Where `reference` leads from `base`, less any fragment. Null if that is no web link.
  static @Nullable URI resolve(URI base, String reference) {
    String text =
        UNESCAPED
            .matcher(reference.strip().split("#", 2)[0])
            .replaceAll(bad -> Text.percentEncoded(bad.group()));
    try {
      // URI would drop the last part of the path before a bare query.
      URI link = base.resolve(new URI(text.startsWith("?") ? base.getRawPath() + text : text));
      if (!Fetch.isUrl(link.toString()) || link.getHost() == null || link.getPort() > LAST_PORT) {
        return null;
      }
      return link.getRawPath().isEmpty() ? withPath(link, "/") : link;
    } catch (URISyntaxException _) {
      return null;
    }
  }

  /// Where a server at `from` sends its caller. It may not give up encryption.
  static URI follow(URI from, String reference) {
    URI to = resolve(from, reference);
    if (to == null) {
      throw new WickException(
          shown(from) + " leads on to something that is no http or https link", "check the URL");
    }
    if (isSecure(from) && !isSecure(to)) {
      throw new WickException(
          shown(from) + " leads on to " + shown(to) + ", which is not encrypted",
          "if you accept that, give the http link itself");
    }
    return to;
  }

  private static boolean isSecure(URI link) {
    return link.getScheme().equalsIgnoreCase("https");
  }

  /// The scheme, host and port, spelt in one way.
  static String origin(URI link) {
    boolean usualPort = link.getPort() < 0 || link.getPort() == (isSecure(link) ? 443 : 80);
    return (link.getScheme() + "://" + link.getHost()).toLowerCase(Locale.ROOT)
        + (usualPort ? "" : ":" + link.getPort());
  }

  /// The link without the parts that may be secret.
  static String shown(URI link) {
    return origin(link) + link.getRawPath() + (link.getRawQuery() == null ? "" : "?...");
  }

  /// The decoded parts of the path.
  static List<String> parts(URI link) {
    return Stream.of(link.getRawPath().split("/", -1))
        .filter(part -> !part.isEmpty())
        .map(part -> decode(part.replace("+", "%2B")))
        .toList();
  }

  /// The link to `path`, which is not yet encoded, within `folder`.
  static URI below(URI folder, String path) {
    String encoded = Stream.of(path.split("/", -1)).map(Text::percentEncoded).collect(joining("/"));
    return URI.create(origin(folder) + folder.getRawPath().replaceFirst("/$", "") + "/" + encoded);
  }

  private static URI withPath(URI link, String path) {
    String query = link.getRawQuery() == null ? "" : "?" + link.getRawQuery();
    return URI.create(link.getScheme() + "://" + link.getRawAuthority() + path + query);
  }

  static @Nullable String parameter(URI link, String name) {
    return settings(link)
        .filter(setting -> setting.startsWith(name + "="))
        .map(setting -> decode(setting.substring(name.length() + 1)))
        .findFirst()
        .orElse(null);
  }

  /// The link with a parameter set or, if `value` is null, left out.
  static URI with(URI link, String name, @Nullable String value) {
    Stream<String> others = settings(link).filter(setting -> !setting.startsWith(name + "="));
    Stream<String> own =
        value == null ? Stream.empty() : Stream.of(name + "=" + Text.percentEncoded(value));
    String query = Stream.concat(others, own).collect(joining("&"));
    return URI.create(origin(link) + link.getRawPath() + (query.isEmpty() ? "" : "?" + query));
  }

  private static Stream<String> settings(URI link) {
    return link.getRawQuery() == null
        ? Stream.empty()
        : Stream.of(link.getRawQuery().split("&", -1));
  }

  /// Takes `+` for a space, as a query has it.
  static String decode(String text) {
    return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
