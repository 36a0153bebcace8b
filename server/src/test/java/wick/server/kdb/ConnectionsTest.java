package wick.server.kdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.kx.c;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import wick.data.WickException;
import wick.server.Options;
import wick.server.TestServer;
import wick.server.auth.Grant;
import wick.server.auth.Issued;
import wick.server.auth.Permission;
import wick.server.kdb.wire.Wire;

class ConnectionsTest extends WithTickerplant {
  private Socket socket() throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), port());
  }

  @Test
  void aClientWithNoGoodTokenIsRefusedAndTheLogSaysWhy() throws Exception {
    serve(LIVE);
    assertThatThrownBy(() -> new c("127.0.0.1", port(), "anonymous")).hasMessage("access");
    awaitLog("it gave no password");
    assertThatThrownBy(() -> connect("a-wrong-secret")).hasMessage("access");
    awaitLog("its password is not a token");
    assertThat(log).noneMatch(line -> line.contains("a-wrong-secret"));
    try (Socket endless = socket()) {
      endless.getOutputStream().write("x".repeat(5_000).getBytes(UTF_8));
      awaitLog("did not start with a handshake");
    }
  }

  @Test
  void theVersionIsTheLowerOfTheTwo() throws Exception {
    serve(LIVE);
    for (var ending : Map.of("\6\0", 3, "\1\0", 1, "\0\0", 0, "\0", 0).entrySet()) {
      try (Socket socket = socket()) {
        socket
            .getOutputStream()
            .write(("me:" + TestServer.OPERATOR + ending.getKey()).getBytes(UTF_8));
        assertThat(socket.getInputStream().read()).isEqualTo(ending.getValue());
        socket.getOutputStream().write(Wire.hex("01010000 0a000000 6500"));
        assertThat(socket.getInputStream().readNBytes(10))
            .isEqualTo(Wire.hex("01020000 0a000000 6500"));
      }
    }
  }

  @Test
  void aTokensBucketsHold() throws Exception {
    serve(LIVE);
    c reader = connect(server.reader("default"));
    c writer = connect(server.writer("default"));
    assertThatThrownBy(() -> reader.k("upd", "trade", trade(0, "A", 1)))
        .hasMessageContaining("may not write");
    reader.ks("upd", "trade", trade(0, "A", 1));
    assertThat(rows(reader.k("getTicks", keys("trade")))).isEmpty();
    assertThatThrownBy(() -> writer.k("getTicks", keys("trade")))
        .hasMessageContaining("may not read");
    assertThatThrownBy(() -> writer.k(".u.sub[`trade;`]")).hasMessageContaining("may not read");
    assertThatThrownBy(() -> writer.k(".u.sub[`nope;`]")).hasMessageContaining("may not read");
    assertThatThrownBy(() -> writer.k(".u.sub[`;`]")).hasMessageNotContaining("trade");
    assertThatThrownBy(() -> writer.k("upd", "marketdata/t", 1))
        .hasMessageContaining("may not write");
  }

  @Test
  void aTokenThatIsRevokedOrExpiresEndsItsConnections() throws Exception {
    serve(LIVE);
    List<Permission> both =
        List.of(
            Permission.read(server.bucket("default")), Permission.write(server.bucket("default")));
    Issued revoked = server.accounts().tokens().create(new Grant("", null, both, null), null);
    Issued brief =
        server
            .accounts()
            .tokens()
            .create(new Grant("", null, both, clock.instant().plusSeconds(600)), null);
    c feed = connect(revoked.secret());
    c subscriber = connect(revoked.secret());
    c asker = connect(brief.secret());
    subscriber.k(".u.sub[`trade;`]");

    server.accounts().tokens().delete(revoked.token().id(), null);
    feed.ks("upd", "trade", trade(0, "A", 1));
    assertThatThrownBy(feed::k).isInstanceOf(IOException.class);
    assertThatThrownBy(subscriber::k).isInstanceOf(IOException.class);
    assertThat(rows(asker.k("getTicks", keys("trade")))).isEmpty();
    clock.advance(Duration.ofHours(1));
    assertThatThrownBy(() -> asker.k("getTicks", keys("trade")))
        .hasMessageContaining("token has ended");
  }

  @Test
  void aMalformedMessageClosesItsOwnConnectionAndATooLargeOneDoesNot() throws Exception {
    serve(LIVE);
    c other = connect();
    c faulty = connect();
    faulty.s.getOutputStream().write(Wire.hex("01010100 0e000000 ffffff7f 0000"));
    assertThatThrownBy(faulty::k).hasMessageContaining("the limit is 64 MiB");

    ByteArrayOutputStream burst = new ByteArrayOutputStream();
    burst.writeBytes(new c().serialize(0, list("upd", "trade", trade(0, "A", 1)), false));
    burst.writeBytes(Wire.framed(Wire.hex("0700ffffff7f")));
    burst.writeTo(faulty.s.getOutputStream());
    assertThatThrownBy(faulty::k).isInstanceOf(IOException.class);
    awaitLog("the message ends within its value");
    assertThat(rows(other.k("getTicks", keys("trade")))).hasSize(1);
  }

  @Test
  void aClientMayBeIdleButMayNotStallInItsHandshakeOrAMessage() throws Exception {
    serve(LIVE);
    c idle = connect();
    connect().s.getOutputStream().write(Wire.hex("01000000 20000000 00"));
    try (Socket _ = socket()) {
      while (log.stream()
              .filter(line -> line.matches(".*(handshake took|stalled within).*"))
              .count()
          < 2) {
        clock.advance(Link.PATIENCE.plusSeconds(1));
        Thread.sleep(50);
      }
    }
    assertThat(idle.k("")).isNull();
  }

  @Test
  void aClientMayNotTrickleALargeMessageAndSoKeepItsRoom() throws Exception {
    serve(LIVE);
    OutputStream slow = connect().s.getOutputStream();
    slow.write(Wire.hex("01000000 00000004"));
    assertThatThrownBy(
            () -> {
              for (int sent = 0; sent < 300; sent++) {
                clock.advance(Link.PATIENCE.dividedBy(20));
                slow.write(0);
                Thread.sleep(20);
              }
            })
        .isInstanceOf(IOException.class);
    awaitLog("too slow");
  }

  @Test
  void aTakenPortStopsTheStartAndLeavesTheStoreFree() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> serve("tp: {port: 0}, hdb: {port: " + taken.getLocalPort() + "}"))
          .isInstanceOf(WickException.class)
          .hasMessageContaining(
              "port " + taken.getLocalPort() + " of 127.0.0.1 for the hdb of Tape");
    }
    serve(LIVE);
    assertThat(connect().k("")).isNull();
  }

  @Test
  void aServerWithTlsSpeaksOnlyThat() throws Exception {
    SSLContext tls = selfSigned();
    serve(LIVE, new Options(Options.LOCAL.address(), tls, null));
    assertThatThrownBy(() -> connect().k(""))
        .isInstanceOfAny(IOException.class, c.KException.class);
    try (Socket secure =
        tls.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port())) {
      secure.getOutputStream().write(("me:" + TestServer.OPERATOR + "\3\0").getBytes(UTF_8));
      assertThat(secure.getInputStream().read()).isEqualTo(3);
      secure
          .getOutputStream()
          .write(new c().serialize(0, list("upd", "trade", trade(0, "A", 1)), false));
      await(() -> server.live().counts().written() == 1);
    }
  }

  private SSLContext selfSigned() throws Exception {
    Path file = dir.resolve("keys.p12");
    String keytool = System.getProperty("java.home") + "/bin/keytool";
    Process made =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=wick",
                "-storepass",
                "password",
                "-keystore",
                file.toString())
            .start();
    assertThat(made.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), "password".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "password".toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
