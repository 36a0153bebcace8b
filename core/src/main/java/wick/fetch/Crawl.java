package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;
import wick.data.Text;
import wick.data.WickException;

/// Finds out whether a link is a file or a listing, and reads a listing's pages and folders.
final class Crawl {
  private final Web web;
  private final URI start;
  private final boolean recursive;
  private final Offers offers;
  private final Set<URI> visited = new HashSet<>();

  /// Where a bucket's files are served, if not by the bucket itself.
  private @Nullable URI site;

  private Crawl(Web web, URI start, boolean recursive, Offers offers) {
    this.web = web;
    this.start = start;
    this.recursive = recursive;
    this.offers = offers;
  }

  /// Adds what it finds at `link` to `offers`.
  static void run(Web web, URI link, boolean recursive, Offers offers) {
    new Crawl(web, link, recursive, offers).readFolder(link, 0);
  }

  private void readFolder(URI folder, int depth) {
    if (depth > Limits.LISTING_DEPTH) {
      throw tooLarge("has folders more than " + Limits.LISTING_DEPTH + " deep");
    }
    URI link = folder;
    while (link != null) {
      Page page = visit(link);
      page.files().forEach(offers::addListed);
      for (URI inner : page.folders()) {
        if (!recursive) {
          offers.passOverFolder(inner);
        } else if (!visited.contains(inner)) {
          readFolder(inner, depth + 1);
        }
      }
      link = page.next();
    }
  }

  private Page visit(URI link) {
    if (!visited.add(link)) {
      throw new WickException(
          "the pages of the listing at " + Links.shown(link) + " go round in a circle",
          "give the bucket's own address, since a cache before it may ignore the query");
    }
    if (visited.size() > Limits.LISTING_PAGES) {
      throw tooLarge("has more than " + Text.count(Limits.LISTING_PAGES, "page"));
    }
    return web.read(link, this::read);
  }

  private Page read(Reply reply) {
    reply.requireOk();
    byte[] head = reply.take(Content.HEAD_BYTES);
    return switch (Content.of(head)) {
      case S3_LISTING ->
          S3Listing.read(whole(head, reply), reply.link(), requireNonNullElse(site, reply.link()));
      case WEB_PAGE -> webPage(Jsoup.parse(whole(head, reply)), reply.link());
      case DATA -> loneFile(reply);
    };
  }

  private String whole(byte[] head, Reply reply) {
    byte[] rest = reply.take(Limits.LISTING_PAGE_BYTES);
    if (head.length + rest.length > Limits.LISTING_PAGE_BYTES) {
      throw tooLarge("has a page of more than " + (Limits.LISTING_PAGE_BYTES >> 20) + " MiB");
    }
    return UTF_8
        .decode(ByteBuffer.allocate(head.length + rest.length).put(head).put(rest).flip())
        .toString();
  }

  private Page webPage(Document page, URI link) {
    BucketPage bucket = BucketPage.read(page, link);
    if (bucket == null) {
      return HtmlListing.read(page, link);
    }
    site = bucket.site();
    return new Page(List.of(), List.of(), bucket.listing());
  }

  /// It is named for the link given: one that it redirects to is often a meaningless key.
  private Page loneFile(Reply reply) {
    if (visited.size() > 1) {
      throw new WickException(
          Links.shown(reply.link()) + " should be part of a listing, and is not", "check the URL");
    }
    Remote file = reply.describe(LocalNames.require(Links.parts(start), start), start);
    String validator = reply.validator();
    offers.add(Offer.unlisted(file, validator == null ? null : validator + " " + file.size()));
    return new Page(List.of(), List.of(), null);
  }

  private WickException tooLarge(String how) {
    return new WickException(
        "the listing at " + Links.shown(start) + " " + how, "fetch its folders one at a time");
  }
}
