package wick.fetch;

import java.net.URI;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;
import wick.data.WickException;

/// Reads one answer to S3's ListObjects, of either version.
final class S3Listing {
  private static final String MARKER = "marker";
  private static final String TOKEN = "continuation-token";

  private final Element result;
  private final URI link;
  private final boolean encoded;

  private S3Listing(Element result, URI link) {
    this.result = result;
    this.link = link;
    this.encoded = text(result, "EncodingType").equals("url");
  }

  /// `site` is where the bucket's files are served.
  static Page read(String xml, URI link, URI site) {
    // The parser forgives a missing end, which would pass for a shorter listing.
    if (!xml.stripTrailing().endsWith("</ListBucketResult>")) {
      throw new Setback(Links.shown(link) + " broke off");
    }
    return new S3Listing(Jsoup.parse(xml, Parser.xmlParser()).child(0), link).page(site);
  }

  private Page page(URI site) {
    List<Page.Entry> files = new ArrayList<>();
    String lastKey = "";
    for (Element object : result.getElementsByTag("Contents")) {
      lastKey = key(object, "Key");
      // A key that ends in a slash only stands for a folder.
      if (!lastKey.endsWith("/")) {
        files.add(entry(object, lastKey, site));
      }
    }
    URI firstPage = Links.with(Links.with(link, MARKER, null), TOKEN, null);
    List<URI> folders =
        result.getElementsByTag("CommonPrefixes").stream()
            .map(folder -> Links.with(firstPage, "prefix", key(folder, "Prefix")))
            .toList();
    return new Page(
        files, folders, text(result, "IsTruncated").equals("true") ? next(lastKey) : null);
  }

  private static Page.Entry entry(Element object, String key, URI site) {
    String size = text(object, "Size");
    String time = text(object, "LastModified");
    return new Page.Entry(
        List.of(key.split("/", -1)),
        Links.below(site, key),
        instant(time),
        size.matches("\\d{1,18}") ? Long.valueOf(size) : null,
        time.isEmpty() ? null : String.join(" ", time, size, text(object, "ETag")));
  }

  /// Version 1 gives a marker only to a request that has a delimiter.
  private URI next(String lastKey) {
    String token = text(result, "NextContinuationToken");
    if (!token.isEmpty()) {
      return Links.with(link, TOKEN, token);
    }
    String marker = key(result, "NextMarker");
    if (marker.isEmpty() && lastKey.isEmpty()) {
      throw new WickException(
          "the listing at " + Links.shown(link) + " says there is more, but not where",
          "list a narrower prefix");
    }
    return Links.with(link, MARKER, marker.isEmpty() ? lastKey : marker);
  }

  private String key(Element parent, String tag) {
    return encoded ? Links.decode(text(parent, tag)) : text(parent, tag);
  }

  private static String text(Element parent, String tag) {
    Element child = parent.getElementsByTag(tag).first();
    return child == null ? "" : child.wholeText();
  }

  private static @Nullable Instant instant(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeException _) {
      return null;
    }
  }
}
