package wick.server.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wick.Wick;
import wick.data.Resources;
import wick.server.TestClock;
import wick.store.Disk;
import wick.store.Store;

class AccountsTest {
  private static final Permission MINT =
      new Permission(Action.WRITE, Permission.AUTHORIZATIONS, null);
  private static final Duration DAY = Duration.ofDays(1);

  private final TestClock clock = new TestClock();
  @TempDir Path dir;
  private Wick wick;
  private Accounts accounts;

  @BeforeEach
  void open() {
    wick = Wick.open(new Store(dir.resolve("store"), new Disk(), clock), Resources.ofMachine());
    accounts = new Accounts(wick);
  }

  @AfterEach
  void close() {
    accounts.close();
    wick.close();
  }

  private Setup.Done setUp() {
    return accounts.setUp(new Setup("ada", null, "firm", "fx", null, null));
  }

  private Issued issue(Caller by, Instant expires, Permission... permissions) {
    return accounts.tokens().create(new Grant("", null, List.of(permissions), expires), by);
  }

  private Caller callerOf(Issued issued) {
    return accounts.authenticate(issued.secret());
  }

  private void loadInto(String table) throws IOException {
    Path file = dir.resolve("a.csv");
    Files.writeString(file, "time,sym,price,size\n2024-05-14T10:00:00Z,ACME,1.5,2\n");
    wick.table(table).load(file.toString());
  }

  @Test
  void ofManySetUpsAtOnceJustOneWorks() {
    long worked =
        IntStream.range(0, 6)
            .parallel()
            .filter(at -> {
              try (Accounts other = new Accounts(wick)) {
                return other.setUp(new Setup("u" + at, null, "o", "b" + at, null, null)) != null;
              } catch (Denial _) {
                return false;
              }
            })
            .count();

    assertThat(worked).isOne();
    assertThat(accounts.users()).hasSize(1);
    assertThat(accounts.tokens().all()).singleElement().matches(Token::isOperator);
  }

  @Test
  void aSetUpThatFailsLeavesNothing() {
    assertThatThrownBy(
            () -> accounts.setUp(new Setup("ada", null, "o", "b", Duration.ofMinutes(59), null)))
        .hasMessageContaining("one hour");

    assertThat(accounts.isSetUp()).isFalse();
    assertThat(accounts.users()).isEmpty();
  }

  @Test
  void noSecretReachesTheDisk() throws IOException {
    String password = "a long pass phrase ".repeat(9);
    Issued operator = accounts.setUp(new Setup("ada", password, "o", "b", null, null)).operator();

    StringBuilder stored = new StringBuilder();
    for (String name : List.of("catalog.db", "catalog.db-wal")) {
      stored.append(Files.readString(dir.resolve("store").resolve(name), ISO_8859_1));
    }
    assertThat(stored)
        .contains(operator.token().id(), "$2a$")
        .doesNotContain(operator.secret(), "pass phrase");
  }

  @Test
  void aTokenHasJustItsOwnRights() {
    Bucket fx = setUp().bucket();
    accounts.buckets().create("other", "", null);

    Caller writer = callerOf(issue(null, null, Permission.write(fx)));

    assertThat(writer.mayWrite("fx")).isTrue();
    assertThat(writer.mayRead("fx")).isFalse();
    assertThat(writer.mayWrite("other")).isFalse();
    assertThat(writer.mayWrite("missing")).isFalse();
    assertThat(writer.may(Action.WRITE, Permission.BUCKETS)).isFalse();
    assertThat(writer.isOperator()).isFalse();
  }

  @Test
  void whatAnotherConnectionChangesHoldsAtOnce() {
    Setup.Done done = setUp();
    String id = done.operator().token().id();
    Caller caller = callerOf(done.operator());

    try (Accounts other = new Accounts(wick)) {
      other.buckets().update(done.bucket().id(), null, null, DAY);
      assertThat(accounts.buckets().retentionOf("fx")).isEqualTo(DAY);
      other.tokens().update(id, false, null, null);
      assertThat(caller.renewed()).isNull();
      other.tokens().update(id, true, null, null);
      assertThat(caller.renewed()).isNotNull();
      other.tokens().delete(id, null);
      assertThat(callerOf(done.operator())).isNull();
    }
  }

  @Test
  void nobodyMakesATokenWithMoreRightsOrALongerLife() {
    Bucket fx = setUp().bucket();
    Instant end = clock.instant().plus(DAY);
    Caller maker = callerOf(issue(null, end, MINT, Permission.read(fx)));
    Caller reader = callerOf(issue(maker, null, Permission.read(fx)));
    Permission readAll = new Permission(Action.READ, Permission.BUCKETS, null);
    Grant forAnother = new Grant("", "bob", List.of(Permission.read(fx)), null);

    assertThatThrownBy(() -> issue(maker, null, Permission.write(fx))).isInstanceOf(Denial.class);
    assertThatThrownBy(() -> issue(maker, null, readAll)).isInstanceOf(Denial.class);
    assertThatThrownBy(() -> issue(maker, end.plus(DAY), MINT)).isInstanceOf(Denial.class);
    assertThatThrownBy(() -> issue(reader, null, Permission.read(fx))).isInstanceOf(Denial.class);
    assertThatThrownBy(() -> accounts.tokens().create(forAnother, maker))
        .isInstanceOf(Denial.class);
    clock.advance(DAY);
    assertThat(reader.renewed()).isNull();
  }

  @Test
  void aLesserTokenCannotEndAGreaterOne() {
    Issued operator = setUp().operator();
    Caller maker = callerOf(issue(null, null, MINT));
    String id = operator.token().id();

    assertThatThrownBy(() -> accounts.tokens().delete(id, maker)).isInstanceOf(Denial.class);
    assertThatThrownBy(() -> accounts.tokens().update(id, false, null, maker))
        .isInstanceOf(Denial.class);
    assertThat(callerOf(operator)).isNotNull();
  }

  @Test
  void aBucketThatALoadMadeIsABucketWithALastingId() throws IOException {
    loadInto("loaded/t");

    assertThatThrownBy(() -> accounts.buckets().create("loaded", "", null))
        .hasMessageContaining("already exists");
    Bucket loaded = accounts.buckets().named("loaded");
    assertThat(accounts.buckets().all()).map(Bucket::name).containsExactly("default", "loaded");
    assertThat(accounts.buckets().withId(loaded.id())).isEqualTo(loaded);
  }

  @Test
  void aDeletedBucketsTablesComeBackButItsTokensDoNot() throws IOException {
    Bucket fx = setUp().bucket();
    loadInto("fx/t");
    Issued reader = issue(null, null, Permission.read(fx));

    accounts.buckets().delete(fx.id());
    assertThat(wick.tables()).isEmpty();
    assertThat(accounts.buckets().named("fx")).isNull();
    wick.table("fx/t").restore();

    assertThat(wick.tables()).singleElement().matches(table -> table.rows() == 1);
    assertThat(accounts.buckets().named("fx").id()).isNotEqualTo(fx.id());
    assertThat(callerOf(reader).mayRead("fx")).isFalse();
  }

  @Test
  void onlyABucketWithoutTablesIsRenamedAndItsTokensFollow() throws IOException {
    Bucket fx = setUp().bucket();
    Issued reader = issue(null, null, Permission.read(fx));

    accounts.buckets().update(fx.id(), "forex", null, null);
    loadInto("forex/t");

    assertThat(callerOf(reader).mayRead("forex")).isTrue();
    assertThat(callerOf(reader).mayRead("fx")).isFalse();
    assertThatThrownBy(() -> accounts.buckets().update(fx.id(), "fx", null, null))
        .hasMessageContaining("has tables");
  }
}
