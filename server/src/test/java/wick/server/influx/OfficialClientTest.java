package wick.server.influx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.influxdb.client.AuthorizationsApi;
import com.influxdb.client.BucketsApi;
import com.influxdb.client.FindOptions;
import com.influxdb.client.InfluxDBClient;
import com.influxdb.client.InfluxDBClientFactory;
import com.influxdb.client.WriteApi;
import com.influxdb.client.WriteOptions;
import com.influxdb.client.domain.Authorization;
import com.influxdb.client.domain.AuthorizationUpdateRequest;
import com.influxdb.client.domain.Bucket;
import com.influxdb.client.domain.BucketRetentionRules;
import com.influxdb.client.domain.Buckets;
import com.influxdb.client.domain.HealthCheck;
import com.influxdb.client.domain.OnboardingRequest;
import com.influxdb.client.domain.OnboardingResponse;
import com.influxdb.client.domain.Organization;
import com.influxdb.client.domain.Permission;
import com.influxdb.client.domain.PermissionResource;
import com.influxdb.client.domain.Ready;
import com.influxdb.client.domain.WritePrecision;
import com.influxdb.client.write.Point;
import com.influxdb.exceptions.BadRequestException;
import com.influxdb.exceptions.ForbiddenException;
import com.influxdb.exceptions.NotFoundException;
import com.influxdb.exceptions.UnauthorizedException;
import com.influxdb.exceptions.UnprocessableEntityException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wick.server.Options;
import wick.server.TestClock;
import wick.server.TestServer;

/// InfluxDB's own Java client, unchanged, against a real server.
class OfficialClientTest {
  private static final Instant OPEN = Instant.parse("2024-03-04T14:30:00Z");

  private final List<InfluxDBClient> clients = new ArrayList<>();
  private TestServer server;
  private OnboardingResponse setup;
  private InfluxDBClient client;

  @BeforeEach
  void setUp(@TempDir Path store) {
    server = new TestServer(store, Options.LOCAL, new TestClock());
    assertThat(connect("none").isOnboardingAllowed()).isTrue();
    setup = InfluxDBClientFactory.onBoarding(server.url(), "ann", "a password", "test", "ticks");
    client = connect(setup.getAuth().getToken());
  }

  @AfterEach
  void close() {
    clients.forEach(InfluxDBClient::close);
    server.close();
  }

  @Test
  void setsUpOnceAndFindsTheServerAndItsOrganisation() {
    assertThat(client.isOnboardingAllowed()).isFalse();
    assertThatThrownBy(
            () -> client.onBoarding(new OnboardingRequest().username("u").org("o").bucket("b")))
        .isInstanceOf(UnprocessableEntityException.class);
    assertThat(client.ping()).isTrue();
    assertThat(client.version()).isEqualTo("v2.7.12");
    assertThat(client.health().getStatus()).isEqualTo(HealthCheck.StatusEnum.PASS);
    assertThat(client.ready().getStatus()).isEqualTo(Ready.StatusEnum.READY);
    assertThat(client.getUsersApi().me().getName()).isEqualTo("ann");
    assertThat(client.getUsersApi().findUsers()).containsExactly(setup.getUser());
    assertThat(client.getOrganizationsApi().findOrganizations())
        .extracting(Organization::getId)
        .containsExactly(setup.getOrg().getId());
    assertThatThrownBy(() -> client.getOrganizationsApi().createOrganization("other"))
        .hasMessageContaining("a store has one organization");
  }

  @Test
  void writesBlockingInBatchesAndInGzip() {
    client.getWriteApiBlocking().writePoint(trade("BRK B", 0).addField("note", "a \"b\"\nc"));
    try (WriteApi batching =
        client.enableGzip().makeWriteApi(WriteOptions.builder().batchSize(700).build())) {
      IntStream.range(0, 2_000).forEach(second -> batching.writePoint(trade("A", second)));
    }

    assertThat(Stored.count(server, "ticks/trade")).isEqualTo(2_001);
    assertThat(Stored.column(server, "ticks/trade", "note")).endsWith("a \"b\"\nc");
    assertThatThrownBy(() -> write(client, "ticks", "trade"))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining("unable to parse 'trade': missing fields");
  }

  @Test
  void managesBucketsAndPagesThroughThem() {
    BucketsApi buckets = client.getBucketsApi();
    Bucket made =
        buckets.createBucket("bars", new BucketRetentionRules().everySeconds(7200), setup.getOrg());
    made.description("a minute each").getRetentionRules().getFirst().setEverySeconds(3600);
    Bucket changed = buckets.updateBucket(made);

    assertThat(changed.getDescription()).isEqualTo("a minute each");
    assertThat(changed.getRetentionRules().getFirst().getEverySeconds()).isEqualTo(3600);
    assertThat(buckets.findBucketByName("bars")).isEqualTo(changed);
    assertThatThrownBy(() -> buckets.createBucket("bars", setup.getOrg()))
        .isInstanceOf(UnprocessableEntityException.class);

    FindOptions two = new FindOptions();
    two.setLimit(2);
    Buckets first = buckets.findBuckets(two);
    Buckets second = buckets.findBuckets(FindOptions.create(first.getLinks().getNext()));
    assertThat(Stream.of(first, second).flatMap(page -> page.getBuckets().stream()))
        .extracting(Bucket::getName)
        .containsExactlyInAnyOrder("ticks", "bars", "default");
    assertThat(second.getLinks().getNext()).isNull();

    write(client, "bars", "m v=1");
    buckets.deleteBucket(made);
    assertThat(buckets.findBucketByName("bars")).isNull();
    assertThat(server.wick().table("bars/m").exists()).isFalse();
    assertThatThrownBy(() -> write(client, "bars", "m v=1")).isInstanceOf(NotFoundException.class);
  }

  @Test
  void aTokenIsShownOnceAndWorksOnItsBucketWhileActive() {
    client.getBucketsApi().createBucket("other", setup.getOrg());
    AuthorizationsApi tokens = client.getAuthorizationsApi();
    PermissionResource ticks =
        new PermissionResource().type("buckets").id(setup.getBucket().getId());
    Authorization made =
        tokens.createAuthorization(
            setup.getOrg(),
            Stream.of(Permission.ActionEnum.values())
                .map(action -> new Permission().action(action).resource(ticks))
                .toList());
    InfluxDBClient feed = connect(made.getToken());

    write(feed, "ticks", "m v=1");
    assertThatThrownBy(() -> write(feed, "other", "m v=1")).isInstanceOf(ForbiddenException.class);
    assertThatThrownBy(() -> feed.getBucketsApi().deleteBucket(setup.getBucket()))
        .isInstanceOf(ForbiddenException.class);
    assertThat(feed.getBucketsApi().findBuckets()).containsExactly(setup.getBucket());
    assertThat(feed.getAuthorizationsApi().findAuthorizations()).isEmpty();
    assertThat(tokens.findAuthorizations()).hasSize(2).allMatch(token -> token.getToken() == null);

    made.setStatus(AuthorizationUpdateRequest.StatusEnum.INACTIVE);
    tokens.updateAuthorization(made);
    assertThatThrownBy(() -> write(feed, "ticks", "m v=1"))
        .isInstanceOf(UnauthorizedException.class);
    tokens.deleteAuthorization(made);
    assertThatThrownBy(() -> tokens.findAuthorizationByID(made.getId()))
        .isInstanceOf(NotFoundException.class);
  }

  @Test
  void deletesASpanWithBothItsEnds() {
    client
        .getWriteApiBlocking()
        .writePoints(IntStream.range(0, 8).mapToObj(i -> trade(i < 5 ? "A" : "B", i % 5)).toList());
    OffsetDateTime start = OPEN.plusSeconds(1).atOffset(ZoneOffset.ofHours(-5));

    client
        .getDeleteApi()
        .delete(
            start,
            start.plusSeconds(2),
            "_measurement=\"trade\" AND symbol=\"A\"",
            "ticks",
            "test");

    assertThat(Stored.column(server, "ticks/trade", "Last"))
        .containsExactly(100.0, 104.0, 100.0, 101.0, 102.0);
  }

  private InfluxDBClient connect(String token) {
    clients.add(InfluxDBClientFactory.create(server.url(), token.toCharArray(), "test", "ticks"));
    return clients.getLast();
  }

  private static void write(InfluxDBClient through, String bucket, String line) {
    through.getWriteApiBlocking().writeRecord(bucket, "test", WritePrecision.NS, line);
  }

  private static Point trade(String symbol, int second) {
    return Point.measurement("trade")
        .addTag("symbol", symbol)
        .addField("Last", 100.0 + second)
        .addField("Size", 10L)
        .time(OPEN.plusSeconds(second), WritePrecision.MS);
  }
}
