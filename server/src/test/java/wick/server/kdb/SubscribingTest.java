package wick.server.kdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.kx.c;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubscribingTest extends WithTickerplant {
  /// The next push, as its function and then its table and rows, or its date.
  private static String next(c subscriber) throws Exception {
    Object[] call = (Object[]) subscriber.k();
    return call[0] + " " + call[1] + (call.length > 2 ? " " + rows(call[2]) : "");
  }

  @Test
  void aSubscriberGetsItsSymbolsFromEveryProtocolAndCanChangeThem() throws Exception {
    serve("tp: {port: 0}");
    c feed = connect();
    feed.k("upd", "trade", trade(0, "A", 1));
    c subscriber = connect(server.reader("default"));
    Object[] reply = (Object[]) subscriber.k(list(".u.sub", "trade", new String[] {"A", "B"}));
    assertThat(reply[0]).isEqualTo("trade");
    assertThat(header(reply[1])).isEqualTo("time:Instant sym:String price:double size:int");
    assertThat(rows(reply[1])).isEmpty();

    feed.k("upd", "trade", trade(1, "C", 2));
    feed.k("upd", "trade", trade(2, "A", 3));
    assertThat(next(subscriber)).isEqualTo("upd trade [09:30:02Z A 3.0 1]");
    server.post(
        "/api/v2/write?bucket=default&precision=s", "trade,sym=B price=4 " + OPEN.getEpochSecond());
    assertThat(next(subscriber)).isEqualTo("upd trade [09:30:00Z B 4.0 -]");

    subscriber.k(new String[] {".u.sub", "trade", "C"});
    feed.k("upd", "trade", trade(3, "A", 5));
    feed.k("upd", "trade", trade(4, "C", 6));
    assertThat(next(subscriber)).isEqualTo("upd trade [09:30:04Z C 6.0 1]");
    subscriber.close();
    await(() -> server.live().counts().subscribers() == 0);
  }

  @Test
  void aTimerGathersRowsAndTheEndOfDayComesOnceAfterThemAll() throws Exception {
    table("quote", "time:timestamp sym:symbol bid:float");
    serve("tp: {port: 0, pub-mode: timer, pub-freq-ms: 3600000, rollover-time: '00:00:00.001'}");
    c subscriber = connect();
    Object[] reply = (Object[]) subscriber.k("(.u.sub[`;`];.u `i`L)");
    assertThat((Object[]) reply[0])
        .extracting(pair -> ((Object[]) pair)[0])
        .containsExactly("quote", "trade");
    assertThat((Object[]) reply[1]).containsExactly(Long.MIN_VALUE, "");

    c feed = connect();
    feed.k("upd", "trade", trade(0, "A", 1));
    feed.k("upd", "trade", trade(1, "B", 2));
    feed.k("upd", "quote", list(OPEN, "A", 3));
    clock.advance(Duration.ofDays(1));
    assertThat(List.of(next(subscriber), next(subscriber)))
        .containsExactlyInAnyOrder(
            "upd trade [09:30:00Z A 1.0 1, 09:30:01Z B 2.0 1]", "upd quote [09:30:00Z A 3.0]");
    assertThat(next(subscriber)).isEqualTo(".u.end 2024-05-14");
    server.post("/api/pipelines/Tape/rollover?include-today=true", null);
    assertThat(next(subscriber)).isEqualTo(".u.end 2024-05-15");
  }

  @Test
  void anyTableCanBeFollowedAndAnUnknownOneIsAnErrorOfItsName() throws Exception {
    serve(LIVE);
    String write = "/api/v2/write?bucket=marketdata&precision=s";
    server.post(write, "fx,pair=EURUSD bid=1.1 0");
    c subscriber = connect();
    assertThatThrownBy(() -> subscriber.k(".u.sub[`nope;`]")).hasMessage("nope");
    assertThat(header(((Object[]) subscriber.k(".u.sub[`marketdata/fx;`]"))[1]))
        .isEqualTo("time:Instant pair:String bid:double");
    server.post(write, "fx,pair=EURUSD bid=1.2,ask=1.3 " + OPEN.getEpochSecond());
    assertThat(next(subscriber)).isEqualTo("upd marketdata/fx [09:30:00Z EURUSD 1.2]");
  }

  @Test
  void aSubscriberThatDoesNotReadIsDroppedAndHoldsUpNobody() throws Exception {
    table("news", "time:timestamp sym:symbol body:string");
    serve(LIVE);
    c idle = connect();
    idle.s.setReceiveBufferSize(4_096);
    idle.k(".u.sub[`news;`]");
    c feed = connect();
    char[] body = "x".repeat(200_000).toCharArray();
    for (int row = 0; row < 100; row++) {
      feed.k("upd", "news", list("A", body));
    }
    while (log.stream().noneMatch(line -> line.contains("too slow"))) {
      clock.advance(Link.PATIENCE.plusSeconds(1));
      Thread.sleep(50);
    }
    await(() -> server.live().counts().subscribers() == 0);
    assertThat(feed.k("upd", "news", list("A", body))).isNull();
  }
}
