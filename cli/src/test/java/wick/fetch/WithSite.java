package wick.fetch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.data.Progress;
import wick.data.WickException;

/// A server, a folder, and options that a test may change before it fetches.
@Timeout(60)
abstract class WithSite {
  @AutoClose final Site site = new Site();
  @AutoClose final Site elsewhere = new Site();
  @TempDir Path parent;
  Path dir;

  List<Header> headers = List.of();
  List<String> globs = List.of();
  boolean recursive;
  FetchOptions.Span span = FetchOptions.Span.NONE;
  int retries = 2;
  Duration silence = Duration.ofSeconds(20);

  @BeforeEach
  void nameTheFolder() {
    dir = parent.resolve("ticks");
  }

  Fetch fetch() {
    Patience patience = new Patience(retries, Duration.ofMillis(1), silence);
    return new Fetch(new FetchOptions(headers, globs, recursive, span, 4, patience));
  }

  Report fetch(String path) {
    return fetch().into(site.url(path), dir, Progress.NONE);
  }

  List<String> names(String path) {
    return fetch().list(site.url(path)).stream().map(Remote::name).toList();
  }

  AbstractThrowableAssert<?, ?> assertRefused(String path, String... parts) {
    return assertThatThrownBy(() -> fetch(path))
        .isInstanceOf(WickException.class)
        .hasMessageContainingAll(parts);
  }

  /// Every file in or beside the folder, bar the bookkeeping.
  List<String> written() {
    try (Stream<Path> tree = Files.walk(parent)) {
      return tree.filter(Files::isRegularFile)
          .map(file -> dir.relativize(file).toString())
          .filter(name -> !name.startsWith(".wick-fetch/"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// A listing with no times or sizes.
  static String index(String... links) {
    return Stream.of(links)
        .map(link -> "<a href=\"" + link + "\">x</a>\n")
        .collect(joining("", "<html><pre>", "</pre></html>"));
  }
}
