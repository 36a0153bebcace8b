package wick.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.data.Text;
import wick.server.Options;
import wick.server.TestClock;
import wick.server.TestServer;

class TlsTest {
  private static final char[] PASSWORD = "password".toCharArray();

  @TempDir Path dir;

  /// `header` is how many bytes PKCS #8 puts before the older form of such a key.
  @ParameterizedTest
  @CsvSource({"RSA,2048,26", "EC,256,28"})
  void aKeyInEitherFormServesHttpsAndAWrongOneIsRefused(String algorithm, int bits, int header)
      throws Exception {
    KeyStore made = selfSigned(algorithm, bits);
    byte[] key = made.getKey("mykey", PASSWORD).getEncoded();
    Path certificate = pem("cert", "CERTIFICATE", made.getCertificate("mykey").getEncoded());
    Path older =
        pem("older", algorithm + " PRIVATE KEY", Arrays.copyOfRange(key, header, key.length));
    KeyPairGenerator others = KeyPairGenerator.getInstance(algorithm);
    others.initialize(bits);
    Path wrong = pem("wrong", "PRIVATE KEY", others.generateKeyPair().getPrivate().getEncoded());

    for (Path file : List.of(pem("key", "PRIVATE KEY", key), older)) {
      Options options = new Options(Options.LOCAL.address(), Tls.context(certificate, file), null);
      try (TestServer server = TestServer.start(dir.resolve("store"), options, new TestClock());
          HttpClient client = HttpClient.newBuilder().sslContext(trusting(made)).build()) {
        var request = server.request("/metrics", TestServer.OPERATOR).build();
        assertThat(request.uri()).hasScheme("https");
        assertThat(client.send(request, BodyHandlers.ofString()).statusCode()).isEqualTo(200);
      }
    }
    assertThatThrownBy(() -> Tls.context(certificate, wrong))
        .hasMessageContaining("is not the key");
    assertThatThrownBy(() -> Tls.context(wrong, wrong)).hasMessageContaining("no certificate");
    assertThatThrownBy(() -> Tls.context(certificate, certificate))
        .hasMessageContaining("no private key");
  }

  private KeyStore selfSigned(String algorithm, int bits) throws Exception {
    Path file = dir.resolve("keys.p12");
    ProcessBuilder keytool = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
    String flags =
        "-genkeypair -storepass password -dname CN=wick -ext san=dns:localhost,ip:127.0.0.1"
            + Text.format(" -keyalg %s -keysize %d -keystore", algorithm, bits);
    keytool.command().addAll(List.of(flags.split(" ", -1)));
    keytool.command().add(file.toString());
    assertThat(keytool.start().waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD);
  }

  private Path pem(String name, String label, byte[] content) throws IOException {
    return Files.writeString(
        dir.resolve(name),
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(content)));
  }

  private static SSLContext trusting(KeyStore keys) throws Exception {
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
