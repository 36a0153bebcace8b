package wick.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wick.server.auth.Accounts;
import wick.server.auth.Secrets;

/// Decides who may set the store up over HTTP, and so become its operator.
public final class SetupGuard {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
  private static final List<String> PROXY_HEADERS =
      List.of("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via");

  private final Accounts accounts;
  private final BooleanSupplier nothingAtStake;
  private final String code = Secrets.newId();

  /// No code is needed while `nothingAtStake`: the store is empty, and only loopback is bound.
  public SetupGuard(Accounts accounts, BooleanSupplier nothingAtStake) {
    this.accounts = accounts;
    this.nothingAtStake = nothingAtStake;
  }

  /// The one-time code, for the server to print.
  public String code() {
    return code;
  }

  /// Refuses a request that may not set the store up. The code comes as the token, which any client
  /// can send, or as the parameter `code`.
  public void check(Call call) {
    accounts.refuseIfSetUp();
    String host = Objects.requireNonNullElse(call.header("Host"), "");
    if (isFromAnotherSite(call, host)) {
      throw new Refusal(Code.FORBIDDEN, "another site's page may not set this server up");
    }
    if (!hasCode(call) && !(isLocal(call, host) && nothingAtStake.getAsBoolean())) {
      throw new Refusal(
          Code.UNAUTHORIZED,
          "set-up needs the one-time code that the server printed: give it as the token or as"
              + " ?code=, or run wick setup on the server's machine");
    }
  }

  private boolean hasCode(Call call) {
    return Stream.concat(Access.TOKEN.offered(call).stream(), call.parameters("code").stream())
        .anyMatch(given -> MessageDigest.isEqual(given.getBytes(UTF_8), code.getBytes(UTF_8)));
  }

  private static boolean isFromAnotherSite(Call call, String host) {
    String origin = call.header("Origin");
    return origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host);
  }

  /// A site that points its own name at loopback still sends that name as the host.
  private static boolean isLocal(Call call, String host) {
    return LOOPBACK.matcher(host).matches()
        && PROXY_HEADERS.stream().allMatch(name -> call.header(name) == null);
  }
}
