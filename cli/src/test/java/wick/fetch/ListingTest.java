package wick.fetch;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static wick.fetch.Site.reply;

import com.sun.net.httpserver.HttpHandler;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Limits;

class ListingTest extends WithSite {
  private static final Instant TIME = Instant.parse("2016-03-12T23:01:00Z");

  @Test
  void nginxGivesTimesAndSizesAndSparesRequests() {
    String page =
        """
        <html><body><pre><a href="../">../</a>
        <a href="old/">old/</a>             12-Mar-2016 23:01      -
        <a href="a%20USD.csv">a US..&gt;</a>   12-Mar-2016 23:01      5
        </pre></body></html>\
        """;
    site.on("/csv", reply(301, "", "Location", "/csv/"))
        .put("/csv/", page)
        .put("/csv/a USD.csv", "1,2,3");

    assertThat(fetch().list(site.url("/csv")))
        .extracting(Remote::name, Remote::time, Remote::size)
        .containsExactly(tuple("csv/a USD.csv", TIME, 5L));
    assertThat(fetch("/csv/").notes())
        .containsExactly("Passed over 1 folder, which --recursive would enter.");
    assertThat(fetch("/csv/").unchanged()).isOne();
    assertThat(site.requests("/csv/a USD.csv")).hasSize(1);

    site.put("/csv/", page.replace(" 5", " 6")).put("/csv/a USD.csv", "1,2,30");
    assertThat(fetch("/csv/").fresh()).isOne();
  }

  @Test
  void ofApachesTableOnlyLinksBelowTheFolderCount() {
    site.put(
        "/d/e/",
        """
        <!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 3.2 Final//EN"><table>
        <tr><th><a href="?C=N;O=D">Name</a></th></tr>
        <tr><td><a href="/d/">Parent Directory</a></td></tr>
        <tr><td><a href="a.zip"><img></a></td><td><a href="a.zip">a.zip</a></td>
          <td align="right">2016-03-12 23:01  </td><td align="right">1.5K</td></tr></table>
        <a href="/d/east.zip">x</a> <a href="mailto:a@b">x</a> <a href="#top">x</a>
        <a href="index.html">x</a> <a href=".htaccess">x</a> <a href="OTHER">x</a>\
        """
            .replace("OTHER", elsewhere.url("/d/e/b.zip")));

    assertThat(fetch().list(site.url("/d/e/")))
        .extracting(Remote::name, Remote::time, Remote::size)
        .containsExactly(tuple("d/e/a.zip", TIME, 1536L));
  }

  @Test
  void foldersAreEnteredAndNamesMatchedOnRequest() {
    site.put("/", index("x/", "y/"))
        .put("/x/", index("../", "./", "aUSD.gz", "aEUR.gz"))
        .put("/y/", index("bUSD.gz"));
    assertRefused("/", "2 folders and no files", "--recursive");

    recursive = true;
    globs = List.of("*USD.gz");
    assertThat(names("/")).containsExactly("x/aUSD.gz", "y/bUSD.gz");
    globs = List.of("y/*", "a{EUR,GBP}*");
    assertThat(names("/")).containsExactly("x/aEUR.gz", "y/bUSD.gz");
    globs = List.of("*JPY*");
    assertRefused("/", "--match leaves nothing of the 3 files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "&delimiter=/", "&list-type=2"})
  void everyPageOfABucketIsRead(String query) {
    site.on("/bucket", bucket("d/", "d/1.zip", "d/2 &+.zip", "d/3.zip", "d/4.zip", "e/5.zip"));

    List<Remote> files = fetch().list(site.url("/bucket?prefix=d/" + query));

    assertThat(files)
        .map(Remote::name)
        .containsExactly("d/1.zip", "d/2 &+.zip", "d/3.zip", "d/4.zip");
    assertThat(files.get(1))
        .isEqualTo(
            new Remote("d/2 &+.zip", URI.create(site.url("/bucket/d/2%20%26%2B.zip")), TIME, 5L));
  }

  @Test
  void aPageThatListsABucketByScriptIsFollowed() {
    String page =
        """
        <!DOCTYPE html><script>
          // var BUCKET_URL = 'an example';
          var BUCKET_URL = '%s';
          var BUCKET_WEBSITE_URL = '%s'
        </script>\
        """
            .formatted(elsewhere.url("/bucket"), site.url(""));
    site.put("/", page);
    site.put("/data/spot/A/1.zip", "1").put("/data/spot/B/2.zip", "2");
    elsewhere.on(
        "/bucket", bucket("data/futures/A/1.zip", "data/spot/A/1.zip", "data/spot/B/2.zip"));
    headers = List.of(new Header("X-Key", "secret"));
    recursive = true;

    fetch("/?prefix=data/spot/");

    assertThat(written()).containsExactly("data/spot/A/1.zip", "data/spot/B/2.zip");
    assertThat(elsewhere.requests()).map(request -> request.header("X-Key")).containsOnlyNulls();
  }

  @Test
  void aBucketsListingThatIsCutOrEndlessIsRefused() {
    String start = "<ListBucketResult><IsTruncated>true</IsTruncated>" + object("a.zip");
    site.put("/cut", start).put("/endless", start + "</ListBucketResult>");

    assertRefused("/cut", "broke off");
    assertRefused("/endless", "in a circle");
  }

  @Test
  void aListingMayBeOnlySoDeepAndSoLarge() {
    recursive = true;
    for (int depth = 0; depth <= Limits.LISTING_DEPTH; depth++) {
      site.put("/" + "loop/".repeat(depth), index("loop/"));
    }
    site.put("/large", "<html>" + " ".repeat(Limits.LISTING_PAGE_BYTES));

    assertRefused("/", "more than 12 deep");
    assertRefused("/large", "more than 16 MiB");
  }

  /// Lists `keys`, which are in order, two to a page.
  static HttpHandler bucket(String... keys) {
    return exchange -> {
      URI link = exchange.getRequestURI();
      boolean second = Links.parameter(link, "list-type") != null;
      boolean delimited = Links.parameter(link, "delimiter") != null;
      String prefix = requireNonNullElse(Links.parameter(link, "prefix"), "");
      String after =
          requireNonNullElse(Links.parameter(link, second ? "continuation-token" : "marker"), "");
      List<String> rest =
          Stream.of(keys)
              .filter(key -> key.startsWith(prefix))
              .map(key -> delimited ? upToSlash(key, prefix.length()) : key)
              .filter(key -> key.compareTo(after) > 0)
              .distinct()
              .toList();
      String items =
          rest.stream()
              .limit(2)
              .map(key ->
                  delimited && key.endsWith("/") && !key.equals(prefix)
                      ? tag("CommonPrefixes", tag("Prefix", key))
                      : object(key))
              .collect(joining());
      boolean more = rest.size() > 2;
      String next =
          more && (second || delimited)
              ? tag(
                  second ? "NextContinuationToken" : "NextMarker",
                  rest.get(1).replace("&", "&amp;"))
              : "";
      String xml = tag("ListBucketResult", tag("IsTruncated", String.valueOf(more)) + next + items);
      reply(200, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml).handle(exchange);
    };
  }

  private static String upToSlash(String key, int from) {
    int slash = key.indexOf('/', from);
    return slash < 0 ? key : key.substring(0, slash + 1);
  }

  private static String object(String key) {
    return tag(
        "Contents",
        tag("Key", key.replace("&", "&amp;"))
            + tag("LastModified", TIME.toString())
            + tag("Size", "5"));
  }

  private static String tag(String name, String content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
