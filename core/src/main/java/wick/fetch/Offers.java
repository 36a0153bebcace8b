package wick.fetch;

import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import wick.data.Limits;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// Gathers the files that a URL stands for, and accounts for those that it leaves out.
final class Offers {
  private static final Pattern NO_DATA = Pattern.compile("(?i)\\..*|.*\\.html?");

  private final URI source;
  private final List<PathMatcher> globs;
  private final Map<String, Offer> byName = new TreeMap<>();
  private final Set<String> checksums = new HashSet<>();
  private final Set<URI> folders = new HashSet<>();
  private final List<String> unsafe = new ArrayList<>();
  private int seen;
  private int unmatched;

  Offers(URI source, List<String> globs) {
    this.source = source;
    this.globs = globs.stream().map(Offers::matcher).toList();
  }

  private static PathMatcher matcher(String glob) {
    try {
      return FileSystems.getDefault().getPathMatcher("glob:{**/,}" + glob);
    } catch (PatternSyntaxException _) {
      throw new UsageException(
          Text.quote(glob) + " is not a glob", "write it as in --match '*USD.csv.gz'");
    }
  }

  void addListed(Page.Entry entry) {
    String name = LocalNames.of(entry.path());
    if (name == null) {
      count();
      unsafe.add(Text.quote(String.join("/", entry.path())));
    } else if (name.endsWith(Checksum.ENDING)) {
      count();
      checksums.add(name);
    } else if (!NO_DATA.matcher(entry.path().getLast()).matches()) {
      Remote file = new Remote(name, entry.link(), entry.time(), entry.size());
      add(new Offer(file, entry.version(), Checksum.Presence.NONE));
    }
  }

  void add(Offer offer) {
    count();
    if (!globs.isEmpty() && globs.stream().noneMatch(glob -> glob.matches(Path.of(offer.name())))) {
      unmatched++;
      return;
    }
    Offer twin = byName.putIfAbsent(offer.name(), offer);
    if (twin != null && !twin.remote().link().equals(offer.remote().link())) {
      throw Destination.clash(offer.name());
    }
  }

  private void count() {
    if (++seen > Limits.FETCHED_FILES) {
      throw new WickException(
          Links.shown(source) + " stands for more than " + Text.count(Limits.FETCHED_FILES, "file"),
          "fetch a part at a time");
    }
  }

  void passOverFolder(URI folder) {
    folders.add(folder);
  }

  /// In order of name. Throws if there are none.
  List<Offer> all() {
    if (byName.isEmpty()) {
      throw nothing();
    }
    return byName.values().stream()
        .map(offer ->
            checksums.contains(offer.name() + Checksum.ENDING) ? offer.withListedChecksum() : offer)
        .toList();
  }

  private WickException nothing() {
    String place = Links.shown(source);
    if (unmatched > 0) {
      return new WickException(
          "--match leaves nothing of the " + Text.count(unmatched, "file") + " at " + place,
          "see their names with wick fetch --list and no --match");
    }
    if (!folders.isEmpty()) {
      return new WickException(
          place + " lists " + Text.count(folders.size(), "folder") + " and no files",
          "give one of the folders, or add --recursive");
    }
    return new WickException(
        place + " lists no files" + (unsafe.isEmpty() ? "" : " that have safe names"),
        "check the URL, and whether it needs a --header to log in");
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!folders.isEmpty()) {
      notes.add(
          "Passed over "
              + Text.count(folders.size(), "folder")
              + ", which --recursive would enter.");
    }
    if (!unsafe.isEmpty()) {
      notes.add(
          "Passed over "
              + Text.count(unsafe.size(), "unsafe name")
              + ": "
              + Text.some(unsafe)
              + ".");
    }
    return notes;
  }
}
