package wick.server.kdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.kx.c;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wick.server.TestServer;
import wick.server.kdb.text.Phrase;
import wick.server.kdb.text.QText;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;
import wick.server.kdb.wire.Wire;

class GatewayCallsTest extends WithTickerplant {
  private static final String WHOLE_DAY =
      "`dataType`startDate`endDate`idList%s!(`trade;2024.05.14;.z.d;`;%s)";

  private c client;

  @BeforeEach
  void publish() throws Exception {
    file(
        "pipelines/door.yaml",
        "pipeline: {name: Door, type: entrypoint, processes: {gw: {port: 0, other: 1}}}");
    serve(LIVE);
    client = connect();
    client.ks("upd", "trade", trade(0, "A", 10));
    client.ks("upd", "trade", trade(1, "B", 20));
    client.k("upd", "trade", trade(61, "A", 30));
  }

  private List<String> ask(String function, String keys, String values) throws Exception {
    return rows(client.k(function + " " + WHOLE_DAY.formatted(keys, values)));
  }

  @Test
  void getTicksTakesQsOwnTypesAsAListOrAsText() throws Exception {
    assertThat(
            rows(
                client.k(
                    "getTicks",
                    keys(
                        "trade",
                        "dataSource",
                        "tape",
                        "idList",
                        new String[] {"A", "Z"},
                        "startTime",
                        new c.Minute(571),
                        "endTime",
                        LocalTime.of(9, 31, 1)))))
        .containsExactly("A 09:31:01Z 30.0 1");
    assertThat(
            rows(
                client.k(
                    ".gwClient.query.sync",
                    "getTicks",
                    keys("trade", "timeZone", "Japan", "limit", 1))))
        .containsExactly("A 18:30:00Z 10.0 1");
    assertThat(
            ask(
                "getTicks",
                "`applyFilter`columns",
                "((>=;`price;20);(<;`time;2024.05.14D09:31));`price"))
        .containsExactly("B 09:30:01Z 20.0");
    assertThat(
            rows(
                client.k(
                    "getTicks `dataType`startDate`endDate`idList`endTime!(`trade;-0Wd;0Wd;`B;24:00)")))
        .hasSize(1);

    Object none = client.k("getTicks", keys("trade", "idList", "Z"));
    assertThat(rows(none)).isEmpty();
    assertThat(header(none)).isEqualTo("sym:String time:Instant price:double size:int");

    c atTheDoor =
        new c("127.0.0.1", server.server().kdbPort("Door", "gw"), ":" + TestServer.OPERATOR);
    assertThat(rows(atTheDoor.k("getTicks", keys("trade")))).hasSize(3);
    atTheDoor.close();
  }

  @Test
  void aFilterMayEnlistItsSymbolsAsQsFunctionalFormDoes() throws Exception {
    for (String filter : List.of("(in;`sym;enlist`B`Z)", "(=;`sym;enlist`B)")) {
      assertThat(ask("getTicks", "`applyFilter", filter)).containsExactly("B 09:30:01Z 20.0 1");
    }
  }

  @Test
  void getStatsTakesNamesAndFunctionValues() throws Exception {
    assertThat(ask("getStats", "`analytics`granularityUnit", "`maxPrice`tradeCount;`minute"))
        .containsExactly("A 09:30:00Z 10.0 1", "A 09:31:00Z 30.0 1", "B 09:30:00Z 20.0 1");

    // The Java client cannot send a function, so these go as Wick encodes them.
    String call =
        "f "
            + WHOLE_DAY.formatted(
                "`analytics`applyFilter", "`size`mid!((avg;`price);(med;`price));(<>;`sym;`B)");
    Q keys = ((Phrase.Call) QText.parse(call, clock.instant())).arguments().getFirst();
    client
        .s
        .getOutputStream()
        .write(Wire.encode(QMessage.Mode.SYNC, Qs.list(Qs.symbol("getStats"), keys)));
    Object table = client.k();
    assertThat(header(table)).isEqualTo("sym:String time:Instant size:double mid:double");
    assertThat(rows(table)).containsExactly("A 00:00:00Z 20.0 20.0");
  }

  @Test
  void anAsyncCallIsAnsweredThroughTheClientsCallback() throws Exception {
    UUID id = new UUID(7, 8);
    client.ks("getTicks", keys("trade", "queryId", id));
    client.ks("getTicks", keys("trade", "colour", "red"));

    Object[] good = (Object[]) client.k();
    assertThat(good[0]).isEqualTo(".refinery.gw.result");
    assertThat((String[]) ((c.Dict) good[1]).x)
        .containsExactly("queryId", "success", "result", "error");
    Object[] values = (Object[]) ((c.Dict) good[1]).y;
    assertThat(values).startsWith(id, true);
    assertThat(rows(values[2])).hasSize(3);
    assertThat(text(values[3])).isEmpty();

    values = (Object[]) ((c.Dict) ((Object[]) client.k())[1]).y;
    assertThat(values[0]).isInstanceOf(UUID.class).isNotEqualTo(id);
    assertThat(values[1]).isEqualTo(false);
    assertThat(text(values[3])).contains("no key \"colour\"");
  }

  @Test
  void whatIsNotSupportedIsAnErrorThatSaysWhatIs() {
    assertThatThrownBy(() -> ask("getTicks", "`pivot", "`sym"))
        .hasMessageContaining("pivot is not supported");
    assertThatThrownBy(() -> ask("getTicks", "`idList", "`A")).hasMessageContaining("comes twice");
    assertThatThrownBy(() -> ask("getStats", "`analytics", "enlist(dev;`price)"))
        .hasMessageContaining("cannot work out");
    assertThatThrownBy(() -> client.k("getTicks", 1)).hasMessageContaining("give a dictionary");
    assertThatThrownBy(() -> client.k("getTicks", keys("trade", "idList", "x".repeat(1 << 20))))
        .hasMessageContaining("over 1 MiB");
    assertThatThrownBy(() -> client.k("getTicks", keys("nope")))
        .hasMessageContaining("no table")
        .hasMessageNotContaining(dir.toString());
    for (Object other :
        list("select from trade".toCharArray(), "tables[]".toCharArray(), 7, list())) {
      assertThatThrownBy(() -> client.k(other)).hasMessageContaining("not a q interpreter");
    }
  }

  @Test
  void aValueOutsideItsDeclaredTypeIsAnErrorAndNotCut() {
    server.post(
        "/api/v2/write?bucket=default&precision=s",
        "trade,sym=A size=5000000000i " + OPEN.getEpochSecond());
    assertThatThrownBy(() -> ticks("trade"))
        .hasMessageContaining("size has a value that is not of its declared type, int");
  }
}
