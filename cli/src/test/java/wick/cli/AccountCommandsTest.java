package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import wick.Wick;
import wick.server.Options;
import wick.server.Server;
import wick.server.auth.Accounts;
import wick.server.auth.Caller;

@Timeout(60)
class AccountCommandsTest extends WithStore {
  @Test
  void setUpPrintsTheOperatorsTokenAndWorksOnce() {
    String secret = stored("setup --org firm --bucket fx --retention 30d").result().strip();

    try (Wick wick = Wick.open(store());
        Accounts accounts = new Accounts(wick)) {
      assertThat(accounts.authenticate(secret).isOperator()).isTrue();
      assertThat(accounts.organisation().name()).isEqualTo("firm");
    }
    assertThat(stored("bucket list").column("retention")).containsExactly("30d", "forever");
    stored("setup").refused("already");
  }

  @Test
  void aRunningServerKnowsOfATokenAndOfItsEndAtOnce() {
    stored("setup --bucket fx").result();
    try (Wick wick = Wick.open(store());
        Server server = Server.start(wick, Options.LOCAL)) {
      String secret =
          stored("token --write fx --read * --user feed --expires 90d").result().strip();
      Caller caller = server.accounts().authenticate(secret);

      assertThat(caller.mayWrite("fx") && caller.mayRead("later")).isTrue();
      assertThat(caller.mayWrite("default")).isFalse();
      assertThat(Duration.between(caller.token().created(), caller.token().expires()))
          .isBetween(Duration.ofDays(89), Duration.ofDays(90));
      assertThat(stored("token list").result())
          .contains(",admin,operator,active,", ",feed,read *; write fx,active,")
          .doesNotContain(secret);

      stored("token revoke", caller.token().id()).result();
      assertThat(server.accounts().authenticate(secret)).isNull();
    }
  }

  @Test
  void aTokenThatCannotBeMadeSaysWhy() {
    stored("token --operator").refused("there is no store");
    stored("bucket create fx").result();
    stored("token --write fx").refused("wick setup");
    stored("setup").result();

    stored("token --write fy").refused("no bucket \"fy\"", "fx");
    stored("token create").failed(Main.BAD_USAGE, "--read, --write, --tasks or --operator");
    stored("token --operator --expires 2001-01-01").failed(Main.BAD_USAGE, "expired");
    stored("token revoke 0123456789abcdef").refused("not found");
  }

  @Test
  void aLeakedTokenIsRevokedByItself() {
    stored("setup").result();
    String secret = stored("token --read * --user leaker").result().strip();

    assertThat(stored("token revoke", secret).result()).doesNotContain(secret);

    assertThat(stored("token list").column("user")).containsExactly("admin");
  }

  @Test
  void aWrongExpiryIsToldHowToNameATimeAhead() {
    stored("setup").result();

    stored("token --operator --expires never").failed(Main.BAD_USAGE, "90d", "leave it out");
  }

  @Test
  void retentionInMonthsOrYearsIsShownSo() {
    assertThat(stored("bucket create a --retention 2y").result()).contains("for 2y.");
    assertThat(stored("bucket create b --retention 6mo").result()).contains("for 6mo.");
  }

  @Test
  void anotherCommandsFlagIsNotTakenForAMisspelling() {
    stored("token list --every 1m").failed(Main.BAD_USAGE, "To fix: leave it out");
    stored("token list --formt csv").failed(Main.BAD_USAGE, "try --format");
  }

  @Test
  void aBucketIsMadeChangedAndDeleted() {
    stored("bucket create fx --retention 2w --description quotes").result();
    stored("load fx/t", file("a.csv", HEADER + trades("ACME", 3))).result();

    stored("bucket create fx").refused("already exists");
    stored("bucket set fx --retention 59m").refused("one hour");
    assertThat(stored("bucket list").result()).contains(",14d,quotes");
    stored("bucket set fx --retention 0").result();
    assertThat(stored("bucket list").result()).contains(",forever,quotes");

    assertThat(stored("bucket delete fx").result()).contains("fx/t", "restore");
    assertThat(stored("table list").rows()).isEmpty();
    assertThat(stored("bucket list").column("bucket")).containsExactly("default");
  }

  @Test
  void aServerThatCannotStartSaysWhy() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      stored("serve --port", taken.getLocalPort())
          .refused("cannot listen on port " + taken.getLocalPort(), "--port");
    }
    stored("serve --port 0 --tls-cert a.pem").failed(Main.BAD_USAGE, "--tls-key");
    Run.withEnvironment(
            Map.of("DOCKER_INFLUXDB_INIT_MODE", "setup"), "serve --port 0 --store", store())
        .failed(Main.BAD_USAGE, "DOCKER_INFLUXDB_INIT_USERNAME");
  }

  @Test
  void tokensAreManagedOnAServerAsOnItsStore() {
    try (Served served = Served.start(store(), Options.LOCAL)) {
      String secret =
          Run.wick(
                  "token --write marketdata --read * --user feed --expires 2200-01-01",
                  served.flags())
              .result()
              .strip();
      String other = Run.wick("token --operator", served.flags()).result().strip();
      String id = served.server().accounts().authenticate(secret).token().id();

      assertThat(Run.wick("token list", served.flags()).result())
          .contains(id + ",feed,read *; write marketdata,active,", ",2200-01-01T")
          .isEqualTo(stored("token list").result());
      Run.withEnvironment(
              Map.of("WICK_TOKEN", secret), "token --operator --url", served.server().url())
          .refused("may not");

      assertThat(Run.wick("token revoke", secret, served.flags()).result()).contains(id);
      Run.wick("token revoke", secret, served.flags()).refused("not found");
      Run.wick(
              "token revoke",
              served.server().accounts().authenticate(other).token().id(),
              served.flags())
          .result();
      assertThat(stored("token list").rows()).hasSize(1);
    }
  }

  @Test
  void bucketsAreManagedOnAServerAsOnItsStore() {
    try (Served served = Served.start(store(), Options.LOCAL)) {
      Run.wick("bucket create fx --description quotes", served.flags()).result();
      stored("load fx/t", file("a.csv", HEADER + trades("ACME", 3))).result();

      Run.wick("bucket set fx --retention 1ms", served.flags()).refused("one hour");
      assertThat(Run.wick("bucket set fx --retention 2w", served.flags()).result())
          .contains("for 14d.", "3 rows of fx/t.");
      assertThat(Run.wick("bucket list", served.flags()).result())
          .contains(",14d,quotes")
          .isEqualTo(stored("bucket list").result());
      assertThat(Run.wick("bucket delete fx", served.flags()).result()).contains("dropped fx/t");
      Run.wick("bucket delete fx", served.flags()).refused("no bucket");
    }
  }

  @Test
  void aRetentionSaysHowManyRowsOfWhichTablesItRemoves() {
    String fresh = Instant.now() + ",A,1\n";
    String old = "2001-01-01T00:00:00Z,A,1\n2001-01-02T00:00:00Z,B,1\n";
    stored("load fx/mixed", file("a.csv", "time,sym,price\n" + old + fresh)).result();
    stored("load fx/fresh", file("b.csv", "time,sym,price\n" + fresh)).result();
    stored("load fx/names", file("c.csv", "sym,name\nA,Acme\n")).result();
    stored("load other/old", file("d.csv", "time,sym,price\n" + old)).result();

    assertThat(stored("bucket set fx --retention 1d").result())
        .endsWith("for good, starting with 2 rows of fx/mixed.\n");
  }
}
