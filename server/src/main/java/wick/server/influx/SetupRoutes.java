package wick.server.influx;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.server.auth.Accounts;
import wick.server.auth.Setup;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.server.http.SetupGuard;

/// The first organisation, user, bucket and token.
record SetupRoutes(Accounts accounts, SetupGuard guard, Runnable enforceRetention) {
  private static final String PATH = "/api/v2/setup";

  record Asked(
      @Nullable String username,
      @Nullable String password,
      @Nullable String org,
      @Nullable String bucket,
      long retentionPeriodSeconds,
      @Nullable String token) {}

  List<Route> routes() {
    return List.of(
        new Route("GET", PATH, Access.OPEN, this::show),
        new Route("POST", PATH, Access.OPEN, this::setUp));
  }

  private void show(Call call) {
    call.reply(200, Map.of("allowed", !accounts.isSetUp()));
  }

  private void setUp(Call call) throws IOException {
    guard.check(call);
    Asked asked = call.json(Asked.class);
    Setup.Done done =
        accounts.setUp(
            new Setup(
                required(asked.username()),
                unlessEmpty(asked.password()),
                required(asked.org()),
                required(asked.bucket()),
                Duration.ofSeconds(asked.retentionPeriodSeconds()),
                unlessEmpty(asked.token())));
    enforceRetention.run();
    Documents documents = new Documents(done.organisation());
    call.reply(
        201,
        Map.of(
            "user", documents.of(done.user()),
            "org", documents.ofOrganisation(),
            "bucket", documents.of(done.bucket()),
            "auth", documents.of(done.operator())));
  }

  private static String required(@Nullable String member) {
    if (member == null || member.isEmpty()) {
      throw new Refusal(Code.UNPROCESSABLE, "username, org and bucket are required");
    }
    return member;
  }

  private static @Nullable String unlessEmpty(@Nullable String member) {
    return member == null || member.isEmpty() ? null : member;
  }
}
