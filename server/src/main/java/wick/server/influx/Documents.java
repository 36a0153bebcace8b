package wick.server.influx;

import java.time.Instant;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import wick.server.auth.Bucket;
import wick.server.auth.Issued;
import wick.server.auth.Organisation;
import wick.server.auth.Permission;
import wick.server.auth.Token;
import wick.server.auth.User;
import wick.server.http.Call;
import wick.server.http.Json;

/// Accounts as InfluxDB's JSON has them.
record Documents(Organisation organisation) {
  static final String ORGS = "/api/v2/orgs";
  static final String USERS = "/api/v2/users";
  static final String BUCKETS = "/api/v2/buckets";
  static final String TOKENS = "/api/v2/authorizations";

  static Documents in(Call call) {
    return new Documents(call.caller().organisation());
  }

  /// A list under the last word of its path.
  static ObjectNode list(String path, List<ObjectNode> members) {
    ObjectNode list = Json.object();
    list.putObject("links").put("self", path);
    list.putArray(path.substring(path.lastIndexOf('/') + 1)).addAll(members);
    return list;
  }

  ObjectNode ofOrganisation() {
    ObjectNode document = resource(ORGS, organisation.id()).put("name", organisation.name());
    return dated(document.put("description", ""), organisation.created(), organisation.created());
  }

  ObjectNode of(User user) {
    return resource(USERS, user.id()).put("name", user.name()).put("status", "active");
  }

  ObjectNode of(Bucket bucket) {
    ObjectNode document =
        resource(BUCKETS, bucket.id())
            .put("orgID", organisation.id())
            .put("type", "user")
            .put("name", bucket.name())
            .put("description", bucket.description());
    document
        .putArray("retentionRules")
        .addObject()
        .put("type", "expire")
        .put("everySeconds", bucket.retention() == null ? 0 : bucket.retention().toSeconds());
    document.putArray("labels");
    return dated(document, bucket.created(), bucket.updated());
  }

  /// With the secret, which no later reply can have.
  ObjectNode of(Issued issued) {
    return of(issued.token()).put("token", issued.secret());
  }

  ObjectNode of(Token token) {
    ObjectNode document =
        resource(TOKENS, token.id())
            .put("status", token.active() ? "active" : "inactive")
            .put("description", token.description())
            .put("orgID", organisation.id())
            .put("org", organisation.name())
            .put("userID", token.owner().id())
            .put("user", token.owner().name());
    ArrayNode permissions = document.putArray("permissions");
    for (Permission permission : token.permissions()) {
      ObjectNode resource =
          permissions
              .addObject()
              .put("action", permission.action().toString())
              .putObject("resource")
              .put("type", permission.type())
              .put("orgID", organisation.id());
      if (permission.id() != null) {
        resource.put("id", permission.id());
      }
    }
    if (token.expires() != null) {
      document.put("expiresAt", token.expires().toString());
    }
    return dated(document, token.created(), token.updated());
  }

  private static ObjectNode resource(String path, String id) {
    ObjectNode document = Json.object().put("id", id);
    document.putObject("links").put("self", path + "/" + id);
    return document;
  }

  static ObjectNode dated(ObjectNode document, Instant created, Instant updated) {
    return document.put("createdAt", created.toString()).put("updatedAt", updated.toString());
  }
}
