package wick.fetch;

import java.net.URI;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// A file on a server.
///
/// @param name where it goes within a folder, with `/` between the parts
/// @param link may hold secrets in its query; see [#shownLink]
/// @param time when it last changed, if the server says
/// @param size in bytes, if the server says; some listings round it
public record Remote(String name, URI link, @Nullable Instant time, @Nullable Long size) {
  /// The link less its query.
  public String shownLink() {
    return Links.shown(link);
  }

  @Override
  public String toString() {
    return shownLink();
  }
}
