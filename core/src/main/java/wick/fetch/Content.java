package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/// What a body is, by its first bytes. Servers' content types are too often wrong.
enum Content {
  WEB_PAGE,
  S3_LISTING,
  DATA;

  static final int HEAD_BYTES = 1024;

  private static final Pattern PAGE_START =
      Pattern.compile(
          "(?is)\\uFEFF?\\s*(?=<).*?(?<=<)(?:!doctype html|html|head|body|title|pre|a href)\\b");
  private static final Pattern S3_START =
      Pattern.compile("\\uFEFF?\\s*(?:<\\?xml[^>]*>\\s*)?<ListBucketResult");

  static Content of(byte[] head) {
    String text = new String(head, UTF_8);
    if (S3_START.matcher(text).lookingAt()) {
      return S3_LISTING;
    }
    return PAGE_START.matcher(text).lookingAt() ? WEB_PAGE : DATA;
  }
}
