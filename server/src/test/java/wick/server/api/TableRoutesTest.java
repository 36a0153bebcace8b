package wick.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import wick.server.TestServer;
import wick.server.auth.Bucket;
import wick.server.auth.Permission;

class TableRoutesTest {
  @TempDir Path dir;
  private TestServer server;

  @BeforeEach
  void loadATableInEachOfTwoBuckets() throws IOException {
    server = TestServer.start(dir.resolve("store"));
    Path ticks =
        Files.writeString(
            dir.resolve("ticks.csv"), "time,sym,price\n2024-05-14T09:30:00.000000001Z,A,1.5\n");
    server.wick().table("open/trades").load(ticks.toString());
    server.wick().table("secret/trades2").load(ticks.toString());
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/tables", "/api/tables?format=json", "/api/tables/verify"})
  void aTokenSeesOnlyTheTablesThatItMayRead(String target) {
    assertThat(server.send("GET", target, server.reader("open"), null).body())
        .contains("open/trades")
        .doesNotContain("secret");
    assertThat(server.send("GET", target, server.writer("open"), null).body())
        .doesNotContain("trades");
  }

  @ParameterizedTest
  @CsvSource({
    "GET,show",
    "GET,history",
    "GET,verify",
    "POST,set",
    "POST,delete",
    "POST,drop",
    "POST,restore",
    "POST,compact"
  })
  void aMissingTableNamesNoOtherAndNoPath(String method, String verb) {
    String more = verb.equals("set") ? "&append" : verb.equals("delete") ? "&all" : "";
    String token = method.equals("GET") ? server.reader("open") : server.writer("open");

    HttpResponse<String> reply =
        server.send(method, "/api/tables/" + verb + "?table=open/trades2" + more, token, null);

    assertThat(reply.statusCode()).isEqualTo(404);
    assertThat(reply.body()).contains("open/trades2").doesNotContain("secret", dir.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"create", "set", "delete", "drop", "restore", "compact"})
  void aReaderChangesNothing(String verb) {
    String target = "/api/tables/" + verb + "?table=open/trades";

    assertThat(server.send("POST", target, server.reader("open"), null).statusCode())
        .isEqualTo(403);
    assertThat(server.wick().table("open/trades").history()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "&symm=A", "&all=false", "&all&sym=A", "&tz=UTC", "&sym="})
  void aDeleteThatIsNotPlainlyMeantRemovesNothing(String selection) {
    HttpResponse<String> reply =
        server.post("/api/tables/delete?table=open/trades" + selection, "");

    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(400);
    assertThat(server.wick().table("open/trades").history()).hasSize(1);
  }

  @Test
  void aNewBucketsTokensCannotReachTheRowsOfADeletedOneOfItsName() {
    String id = server.bucket("reused").id();
    assertThat(server.post("/api/v2/write?bucket=reused", "t,sym=A price=1 1").statusCode())
        .isEqualTo(204);
    assertThat(server.accounts().buckets().delete(id)).hasSize(1);
    Bucket again = server.bucket("reused");
    String token = server.token(Permission.read(again), Permission.write(again));

    for (String route :
        List.of(
            "GET /api/ticks?as-of=1&",
            "GET /api/tables/show?as-of=1&",
            "GET /api/tables/history?",
            "POST /api/tables/restore?")) {
      String[] parts = (route + "table=reused/t").split(" ", -1);
      assertThat(server.send(parts[0], parts[1], token, null).statusCode()).isEqualTo(403);
      assertThat(server.send(parts[0], parts[1], TestServer.OPERATOR, null).statusCode())
          .isEqualTo(200);
    }
  }

  @Test
  void aDescriptionKeepsNanosecondsAndHasNoPath() {
    HttpResponse<String> reply = server.get("/api/tables/show?table=open/trades");
    JsonNode table = TestServer.json(reply);

    assertThat(table.at("/rows").asLong()).isOne();
    assertThat(table.at("/symbols/0/last").asString()).isEqualTo("2024-05-14T09:30:00.000000001Z");
    assertThat(table.at("/columns/2/roles/0").asString()).isEqualTo("price");
    assertThat(reply.body()).doesNotContain(dir.toString());
  }

  @Test
  void faultsAreToldWithoutTheStoresPath() throws IOException {
    Files.writeString(server.wick().table("open/trades").folder().resolve("stranger.txt"), "");

    assertThat(server.get("/api/tables/verify?table=open/trades").body())
        .contains("stranger.txt is not one of the table's files")
        .doesNotContain(dir.toString());
  }
}
