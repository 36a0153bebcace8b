package wick.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final URI SECURE = URI.create("https://ticks.example/a/b");

  @Test
  void aServerCannotLeadAwayFromEncryptionOrFromTheWeb() {
    assertThat(Links.follow(SECURE, "//cdn.example/c d")).hasToString("https://cdn.example/c%20d");
    assertThatThrownBy(() -> Links.follow(SECURE, "http://ticks.example/a/b"))
        .hasMessageContaining("not encrypted");
    assertThatThrownBy(() -> Links.follow(SECURE, "ftp://ticks.example/a"))
        .hasMessageContaining("no http or https link");
  }

  @Test
  void anOriginIsItsSchemeHostAndPort() {
    assertThat(Links.origin(Links.parse("HTTPS://me@Ticks.Example:443")))
        .isEqualTo(Links.origin(SECURE))
        .isNotEqualTo(Links.origin(Links.parse("http://ticks.example:443")))
        .isNotEqualTo(Links.origin(Links.parse("https://ticks.example:8443")));
  }
}
