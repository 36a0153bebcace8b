package wick.fetch;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One page of a listing.
///
/// @param next the page that goes on from this one
record Page(List<Entry> files, List<URI> folders, @Nullable URI next) {

  /// A file as it is listed. Its `path` is yet to be checked.
  ///
  /// @param version see [Offer#version]
  record Entry(
      List<String> path,
      URI link,
      @Nullable Instant time,
      @Nullable Long size,
      @Nullable String version) {}
}
