package wick.fetch;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/// A page such as data.binance.vision's, which holds no links: its script lists an S3 bucket.
///
/// @param listing the request that the script would make
/// @param site where the bucket's files are served
record BucketPage(URI listing, URI site) {

  /// Null if the page is not of this kind.
  static @Nullable BucketPage read(Document page, URI link) {
    String script = page.select("script").html();
    String bucket = variable(script, "BUCKET_URL");
    if (bucket == null) {
      return null;
    }
    String root = requireNonNullElse(variable(script, "S3B_ROOT_DIR"), "");
    String prefix = requireNonNullElse(Links.parameter(link, "prefix"), root);
    URI listing = Links.with(Links.follow(link, bucket), "delimiter", "/");
    String site = requireNonNullElse(variable(script, "BUCKET_WEBSITE_URL"), bucket);
    return new BucketPage(Links.with(listing, "prefix", prefix), Links.follow(link, site));
  }

  /// Passes over a line that is commented out.
  private static @Nullable String variable(String script, String name) {
    Matcher setting =
        Pattern.compile("(?m)(?:^|;)\\h*(?:var|let|const) " + name + " *= *['\"]([^'\"]+)")
            .matcher(script);
    return setting.find() ? setting.group(1) : null;
  }
}
