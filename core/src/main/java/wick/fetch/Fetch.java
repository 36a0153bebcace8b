package wick.fetch;

import static java.util.stream.Collectors.toSet;
import static wick.fetch.Download.Outcome.FRESH;
import static wick.fetch.Download.Outcome.MISSING;
import static wick.fetch.Download.Outcome.UNCHANGED;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import wick.data.Parallel;
import wick.data.Progress;
import wick.data.Text;
import wick.data.WickException;

/// Lists or downloads the files that a URL stands for. Any thread may use it.
///
/// ```java
/// Report report = new Fetch(FetchOptions.DEFAULT).into(url, Path.of("btc"), Progress.NONE);
/// ```
public final class Fetch {
  private final FetchOptions options;

  /// The link behind each file so far, so that no report's file is replaced by a later URL's.
  private final Map<Path, URI> claimed = new ConcurrentHashMap<>();

  public Fetch(FetchOptions options) {
    this.options = options;
  }

  /// Whether `text` is meant as a URL rather than a path.
  public static boolean isUrl(String text) {
    return text.regionMatches(true, 0, "http://", 0, 7)
        || text.regionMatches(true, 0, "https://", 0, 8);
  }

  /// The sources, with each URL fetched and replaced by the paths of its files.
  ///
  /// @param folderOfSite where to keep the files of each site
  public static List<String> localize(
      List<String> sources,
      FetchOptions options,
      Function<String, Path> folderOfSite,
      Progress progress,
      Consumer<String> notes) {
    List<String> local = new ArrayList<>();
    Fetch fetch = new Fetch(options);
    for (String source : sources) {
      if (isUrl(source)) {
        Report report = fetch.into(source, folderOfSite.apply(siteOf(source)), progress);
        report.files().forEach(file -> local.add(file.toString()));
        report.notes().forEach(notes);
      } else {
        local.add(source);
      }
    }
    return local;
  }

  /// The host and port of a URL. Files of two sites need a folder each, as their paths may be
  /// equal.
  private static String siteOf(String url) {
    URI link = Links.parse(url);
    return link.getHost() + (link.getPort() < 0 ? "" : "-" + link.getPort());
  }

  /// The files that [#into] would fetch, in order of name. There is at least one.
  public List<Remote> list(String url) {
    return list(url, _ -> {});
  }

  /// The same, telling `notes` what was left out.
  public List<Remote> list(String url, Consumer<String> notes) {
    Template template = new Template(url, options.span());
    try (Web web = new Web(Links.parse(url), options)) {
      List<Remote> files = find(url, template, web, notes).stream().map(Offer::remote).toList();
      if (!template.hasBlanks()) {
        return files;
      }
      List<Remote> present =
          Parallel.map(files, options.connections(), file -> look(file, web).orElse(null));
      List<String> missing = new ArrayList<>(files.stream().map(Remote::name).toList());
      missing.removeAll(present.stream().map(Remote::name).collect(toSet()));
      noteMissing(files, missing, notes);
      return present;
    }
  }

  /// Brings `dir` up to date, making it if need be. Each file keeps its path on the server.
  ///
  /// @throws WickException if any file could not be fetched; those that were stay in `dir`
  public Report into(String url, Path dir, Progress progress) {
    Template template = new Template(url, options.span());
    try (Web web = new Web(Links.parse(url), options)) {
      List<String> notes = new ArrayList<>();
      List<Offer> offers = find(url, template, web, notes::add);
      offers.forEach(offer -> claim(dir, offer.remote()));
      Downloads downloads =
          new Downloads(web, offers, new Destination(dir), template.hasBlanks(), progress);
      downloads.run(options.connections());
      List<String> missing = downloads.names(MISSING);
      noteMissing(offers.stream().map(Offer::remote).toList(), missing, notes::add);
      return new Report(
          downloads.names(FRESH, UNCHANGED).stream().map(dir::resolve).toList(),
          downloads.names(FRESH).size(),
          missing.size(),
          downloads.bytes(),
          List.copyOf(notes));
    }
  }

  private List<Offer> find(String url, Template template, Web web, Consumer<String> notes) {
    URI link = Links.parse(url);
    Offers offers = new Offers(link, options.globs());
    if (template.hasBlanks()) {
      template.expand(offers::add);
    } else {
      Crawl.run(web, link, options.recursive(), offers);
    }
    List<Offer> found = offers.all();
    offers.notes().forEach(notes);
    return found;
  }

  /// Asks for the file and hangs up, since many servers refuse `HEAD`.
  private static Optional<Remote> look(Remote file, Web web) {
    return web.read(
        file.link(),
        reply -> {
          if (reply.isMissing()) {
            return Optional.empty();
          }
          reply.requireOk();
          return Optional.of(reply.describe(file.name(), file.link()));
        });
  }

  private void claim(Path dir, Remote file) {
    URI earlier =
        claimed.putIfAbsent(dir.resolve(file.name()).toAbsolutePath().normalize(), file.link());
    if (earlier != null && !earlier.equals(file.link())) {
      throw Destination.clash(file.name());
    }
  }

  /// Markets close, so some days have no file. When none has, the template is wrong.
  private static void noteMissing(
      List<Remote> files, List<String> missing, Consumer<String> notes) {
    if (missing.size() == files.size()) {
      throw new WickException(
          "the server has no file for any symbol and date, as at " + files.getFirst(),
          "check the URL, --sym, --from and --to");
    }
    if (!missing.isEmpty()) {
      notes.accept(
          "The server lacks "
              + Text.count(missing.size(), "file")
              + ": "
              + Text.some(missing)
              + ".");
    }
  }
}
