package wick.server.kdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.server.auth.Accounts;
import wick.server.auth.Caller;

/// A client sends `user:password`, the version that it speaks, and a zero. The server answers with
/// the version that both speak, or else closes.
final class Handshake {
  private static final int MOST_BYTES = 4_096;

  /// With compression, timestamps and guids, but no messages of over 2 GB.
  private static final int VERSION = 3;

  private Handshake() {}

  /// Null once the client has been refused. The user's name is not logged, as it may be a token.
  static @Nullable Caller accept(Link link, Accounts accounts) throws IOException {
    ByteArrayOutputStream greeting = new ByteArrayOutputStream();
    int version = link.in().read();
    for (; version >= ' ' && greeting.size() < MOST_BYTES; version = link.in().read()) {
      greeting.write(version);
    }
    if (version < 0) {
      return null;
    }
    // The oldest clients send no version, so that a zero may be either.
    boolean goesOn = version > 0 || link.in().available() > 0;
    if (version >= ' ' || (goesOn && link.in().read() != 0)) {
      link.cut(
          "it did not start with a handshake of kdb+ IPC; check that both sides use TLS, or neither");
      return null;
    }
    String credentials = greeting.toString(UTF_8);
    int colon = credentials.indexOf(':');
    String password = colon < 0 ? "" : credentials.substring(colon + 1);
    Caller caller = password.isEmpty() ? null : accounts.authenticate(password);
    if (caller == null) {
      link.cut(
          (password.isEmpty()
                  ? "it gave no password"
                  : "its password is not a token that is in force")
              + "; give a token as the password, as in hopen `:host:port:user:TOKEN");
      return null;
    }
    link.send(List.of(new byte[] {(byte) Math.min(version, VERSION)}));
    return caller;
  }
}
