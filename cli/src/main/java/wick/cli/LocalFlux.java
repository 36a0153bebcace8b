package wick.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.data.Times;
import wick.flux.AnnotatedCsv;
import wick.flux.CsvDialect;
import wick.flux.Flux;
import wick.flux.eval.RunSettings;
import wick.flux.store.RunStore;
import wick.live.Care;
import wick.server.auth.Accounts;
import wick.server.gateway.VisibleBuckets;
import wick.store.TableName;

/// Runs a script on the store that the flags name, with every right and no time limit.
final class LocalFlux implements AutoCloseable {
  private final Wick wick;
  private @Nullable Accounts accounts;

  private LocalFlux(Wick wick) {
    this.wick = wick;
  }

  static void run(String source, Arguments arguments, OutputStream out) throws IOException {
    Flux script = Flux.parse(source);
    try (Wick wick = StoreFlags.open(arguments);
        LocalFlux local = new LocalFlux(wick)) {
      RunStore store =
          new RunStore(wick, new VisibleBuckets(local::accounts, null), arguments.resources());
      RunSettings settings =
          RunSettings.at(Times.of(wick.store().clock().instant()))
              .withLimits(Runtime.getRuntime().maxMemory() / 2, ChronoUnit.FOREVER.getDuration())
              .withService(store);
      new AnnotatedCsv(CsvDialect.ANNOTATED, out).write(script.run(settings));
      wick.commit(store.writes(), local::care);
    }
  }

  /// A script that uses no bucket needs no store.
  private Accounts accounts() {
    if (accounts == null) {
      wick.store().folder().refuseIfMissing();
      accounts = new Accounts(wick);
    }
    return accounts;
  }

  private Care care(TableName table) {
    return Care.USUAL.withRetention(accounts().buckets().retentionOf(table.bucket()));
  }

  @Override
  public void close() {
    if (accounts != null) {
      accounts.close();
    }
  }
}
