package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wick.data.WickException;

/// The SHA-256 that a server keeps beside a file, as `sha256sum` writes it.
record Checksum(String hex) {
  static final String ENDING = ".CHECKSUM";

  private static final Pattern LINE = Pattern.compile("\\s*(\\p{XDigit}{64})(?:\\s|$)");

  /// Whether a file has one.
  enum Presence {
    LISTED,
    POSSIBLE,
    NONE
  }

  static Optional<Checksum> of(Offer offer, Web web) {
    if (offer.checksum() == Presence.NONE) {
      return Optional.empty();
    }
    URI file = offer.remote().link();
    URI link = URI.create(Links.origin(file) + file.getRawPath() + ENDING);
    return web.read(link, reply -> read(reply, offer.checksum() == Presence.LISTED));
  }

  /// Servers say "no such file" in many ways, a page with status 200 among them.
  private static Optional<Checksum> read(Reply reply, boolean listed) {
    if (listed || reply.mayPass()) {
      reply.requireOk();
    }
    Matcher line = LINE.matcher(new String(reply.take(Content.HEAD_BYTES), UTF_8));
    if (reply.status() == 200 && line.lookingAt()) {
      return Optional.of(new Checksum(line.group(1)));
    }
    if (listed) {
      throw new WickException(
          Links.shown(reply.link()) + " holds no SHA-256",
          "give the file's own URL to fetch it unchecked");
    }
    return Optional.empty();
  }

  boolean matches(Path file) throws IOException {
    MessageDigest digest = sha256();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest()).equalsIgnoreCase(hex);
  }

  /// Stands for `text` without giving it away.
  static String digest(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
