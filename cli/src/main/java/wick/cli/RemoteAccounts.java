package wick.cli;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import wick.cli.remote.Client;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.data.WickException;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.auth.Grant;
import wick.server.auth.Permission;
import wick.server.auth.Token;
import wick.server.auth.Tokens;
import wick.server.auth.User;
import wick.server.http.Json;
import wick.store.TableName;

/// The tokens and buckets of a server, as far as the client's own token may see them.
record RemoteAccounts(Client client) implements AccountHome {
  private static final String TOKENS = "/api/v2/authorizations";
  private static final String BUCKETS = "/api/v2/buckets";

  @Override
  public List<Token> tokens() {
    JsonNode tokens = client.json(Request.get(TOKENS)).path("authorizations");
    return tokens.valueStream().map(RemoteAccounts::tokenOf).toList();
  }

  @Override
  public String issue(Grant grant) {
    ObjectNode body =
        Json.object()
            .put("description", grant.description())
            .put("user", grant.user())
            .put("expiresAt", Objects.toString(grant.expires(), null));
    ArrayNode rights = body.putArray("permissions");
    for (Permission permission : grant.permissions()) {
      rights
          .addObject()
          .put("action", permission.action().toString())
          .putObject("resource")
          .put("type", permission.type())
          .put("id", permission.id());
    }
    return client.post(TOKENS, body).path("token").asString();
  }

  @Override
  public String revoke(String idOrSecret) {
    String id = Permission.isId(idOrSecret) ? idOrSecret : idOf(idOrSecret);
    client.send(Request.delete(TOKENS + "/" + id)).close();
    return id;
  }

  /// The secret asks about itself, which keeps it out of a URL that a proxy may log.
  private String idOf(String secret) {
    try {
      return client.as(secret).json(Request.get("/api/v2/me")).path("authorizationID").asString();
    } catch (WickException e) {
      throw e.getCause() instanceof IOException ? e : Tokens.notFound();
    }
  }

  @Override
  public List<Bucket> buckets() {
    List<Bucket> buckets = new ArrayList<>();
    JsonNode page;
    do {
      String after = buckets.isEmpty() ? null : buckets.getLast().id();
      page = client.json(Request.get(BUCKETS).with("limit", "100").with("after", after));
      page.path("buckets").forEach(bucket -> buckets.add(bucketOf(bucket)));
    } while (page.path("links").has("next"));
    return buckets;
  }

  @Override
  public Saved create(String name, String description, @Nullable Duration retention) {
    return save(
        BUCKETS, Json.object().put("name", name).put("description", description), retention);
  }

  @Override
  public Saved update(Bucket bucket, @Nullable String description, @Nullable Duration retention) {
    return save(
        BUCKETS + "/" + bucket.id(), Json.object().put("description", description), retention);
  }

  private Saved save(String path, ObjectNode body, @Nullable Duration retention) {
    if (retention != null) {
      // Rounded up, since zero would mean for ever.
      long seconds = retention.plusSeconds(1).minusNanos(1).toSeconds();
      body.putArray("retentionRules").addObject().put("everySeconds", seconds);
    }
    JsonNode saved = client.post(path, body);
    Map<String, Long> expired = new TreeMap<>();
    saved.path("expiredRows").forEachEntry((table, rows) -> expired.put(table, rows.asLong()));
    return new Saved(bucketOf(saved), expired);
  }

  @Override
  public List<TableName> delete(Bucket bucket) {
    List<TableName> tables =
        client
            .json(Request.get("/api/tables").with("format", "json"))
            .valueStream()
            .map(table -> TableName.parse(table.path("table").asString()))
            .filter(table -> table.bucket().equals(bucket.name()))
            .toList();
    client.send(Request.delete(BUCKETS + "/" + bucket.id())).close();
    return tables;
  }

  private static Token tokenOf(JsonNode token) {
    return new Token(
        token.path("id").asString(),
        token.path("description").asString(),
        new User(token.path("userID").asString(), token.path("user").asString()),
        token.path("status").asString().equals("active"),
        token.has("expiresAt") ? time(token, "expiresAt") : null,
        token.path("permissions").valueStream().map(RemoteAccounts::permissionOf).toList(),
        time(token, "createdAt"),
        time(token, "updatedAt"));
  }

  private static Permission permissionOf(JsonNode right) {
    JsonNode resource = right.path("resource");
    return new Permission(
        Action.parse(right.path("action").asString()),
        resource.path("type").asString(),
        resource.path("id").asString(null));
  }

  private static Bucket bucketOf(JsonNode bucket) {
    long seconds = bucket.at("/retentionRules/0/everySeconds").asLong(0);
    return new Bucket(
        bucket.path("id").asString(),
        bucket.path("name").asString(),
        bucket.path("description").asString(),
        seconds == 0 ? null : Duration.ofSeconds(seconds),
        time(bucket, "createdAt"),
        time(bucket, "updatedAt"));
  }

  private static Instant time(JsonNode document, String member) {
    return Reply.convert(document.path(member), Instant.class);
  }

  @Override
  public void close() {}
}
