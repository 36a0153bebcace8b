package wick.fetch;

import java.net.URI;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/// Reads a folder's index as nginx, Apache and their like write it.
final class HtmlListing {
  private static final Pattern DETAILS =
      Pattern.compile(
          "(?<time>\\d+-\\w+-\\d+ \\d\\d:\\d\\d(?::\\d\\d)?)\\s+(?<size>\\d{1,15}(?:\\.\\d+)?)(?<unit>[KMGT]?)");

  /// A listing names no zone. nginx's is UTC unless it is told otherwise.
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("[dd-MMM-uuuu][uuuu-MM-dd][uuuu-MMM-dd] HH:mm[:ss]", Locale.US)
          .withZone(ZoneOffset.UTC);

  private HtmlListing() {}

  /// Takes only the links that lead below the page's own folder.
  static Page read(Document page, URI link) {
    List<String> folder = Links.parts(link.resolve("."));
    List<Page.Entry> files = new ArrayList<>();
    List<URI> folders = new ArrayList<>();
    for (Element anchor : page.select("a[href]")) {
      URI target = Links.resolve(link, anchor.attr("href"));
      // Apache can make a link of the icon before each name too.
      if (target == null || !anchor.hasText() || !isBelow(target, link, folder)) {
        continue;
      }
      if (target.getRawPath().endsWith("/")) {
        folders.add(target);
      } else {
        files.add(entry(target, textAfter(anchor)));
      }
    }
    return new Page(files, folders, null);
  }

  private static boolean isBelow(URI target, URI page, List<String> folder) {
    List<String> path = Links.parts(target);
    return Links.origin(target).equals(Links.origin(page))
        && !path.equals(Links.parts(page))
        && path.size() > folder.size()
        && path.subList(0, folder.size()).equals(folder)
        && !(target.getRawPath().endsWith("/") && LocalNames.of(path) == null);
  }

  /// The rest of the anchor's line, or of its row in a table.
  private static String textAfter(Element anchor) {
    if (anchor.nextSibling() instanceof TextNode text && !text.isBlank()) {
      return text.text();
    }
    Element cell = anchor.closest("td");
    return cell == null ? "" : cell.nextElementSiblings().text();
  }

  private static Page.Entry entry(URI link, String text) {
    Matcher details = DETAILS.matcher(text);
    if (!details.find()) {
      return new Page.Entry(Links.parts(link), link, null, null, null);
    }
    String unit = details.group("unit");
    int power = unit.isEmpty() ? 0 : "KMGT".indexOf(unit) + 1;
    long size = Math.round(Double.parseDouble(details.group("size")) * Math.pow(1024, power));
    // A rounded size would hide a file's growth.
    String version = unit.isEmpty() ? details.group() : null;
    return new Page.Entry(Links.parts(link), link, time(details.group("time")), size, version);
  }

  private static @Nullable Instant time(String text) {
    try {
      return TIME.parse(text, Instant::from);
    } catch (DateTimeException _) {
      return null;
    }
  }
}
