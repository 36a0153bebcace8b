package wick.fetch;

import org.jspecify.annotations.Nullable;

/// A file to download, and what is known of it beforehand.
///
/// @param version text that changes whenever the file does, if there is any
record Offer(Remote remote, @Nullable String version, Checksum.Presence checksum) {
  /// A file that no listing describes. A query may be a signature, which fits no other path.
  static Offer unlisted(Remote remote, @Nullable String version) {
    boolean plain = remote.link().getRawQuery() == null;
    return new Offer(remote, version, plain ? Checksum.Presence.POSSIBLE : Checksum.Presence.NONE);
  }

  String name() {
    return remote.name();
  }

  Offer withListedChecksum() {
    return new Offer(remote, version, Checksum.Presence.LISTED);
  }
}
