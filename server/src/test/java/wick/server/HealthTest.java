package wick.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.store.AsOf;
import wick.store.Disk;

@Timeout(60)
class HealthTest {
  private static final String WRITE = "/write?db=" + TestServer.BUCKET;
  private static final String POINT = "trades,sym=A price=1";

  @TempDir Path store;
  private volatile boolean refusesFlushes;
  private volatile boolean refusesWrites;

  private final Disk disk =
      new Disk() {
        @Override
        public OutputStream create(Path file) throws IOException {
          failIf(refusesFlushes && file.toString().contains("/data/"));
          return super.create(file);
        }

        @Override
        public Overwriting overwrite(Path file) throws IOException {
          Overwriting real = super.overwrite(file);
          return new Overwriting() {
            @Override
            public void writeAndSync(ByteBuffer bytes, long offset) throws IOException {
              failIf(refusesWrites);
              real.writeAndSync(bytes, offset);
            }

            @Override
            public void close() throws IOException {
              real.close();
            }
          };
        }
      };

  private static void failIf(boolean isBroken) throws IOException {
    if (isBroken) {
      throw new IOException("No space left on device");
    }
  }

  private TestServer start() {
    return TestServer.start(store, disk);
  }

  private static int health(TestServer server) {
    return server.get("/health").statusCode();
  }

  @Test
  void healthFailsWhileFlushesDoAndNamesNothing() {
    try (TestServer server = start()) {
      refusesFlushes = true;
      server.post(WRITE, POINT);
      Waiting.until(() -> health(server) == 503);
      assertThat(server.get("/health").body())
          .contains("\"status\":\"fail\"")
          .doesNotContain("trades", store.toString());

      refusesFlushes = false;
      Waiting.until(() -> health(server) == 200);
    }
  }

  @Test
  void healthFailsWhileTheJournalCannotBeWritten() {
    try (TestServer server = start()) {
      refusesWrites = true;
      assertThat(server.post(WRITE, POINT).statusCode()).isGreaterThanOrEqualTo(500);
      assertThat(health(server)).isEqualTo(503);

      refusesWrites = false;
      assertThat(server.post(WRITE, POINT).statusCode()).isEqualTo(204);
      assertThat(health(server)).isEqualTo(200);
    }
  }

  @Test
  void aStopThatCannotFlushSaysThatTheRowsAreSafe() {
    List<String> lines = new CopyOnWriteArrayList<>();
    Logger log = Logger.getLogger("wick");
    log.setFilter(line -> lines.add(line.getMessage()));
    try (TestServer server = start()) {
      refusesFlushes = true;
      server.post(WRITE, POINT);
    } finally {
      log.setFilter(null);
    }

    assertThat(lines).anyMatch(line -> line.contains("safe in the journal"));
    try (TestServer server = TestServer.start(store)) {
      assertThat(server.wick().table("marketdata/trades").describe(AsOf.LATEST).rows()).isOne();
    }
  }
}
