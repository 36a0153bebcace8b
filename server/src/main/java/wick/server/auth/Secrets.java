package wick.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import wick.data.UsageException;

/// Makes ids and secrets, and the hashes that are kept in their place.
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int BCRYPT_COST = 11;
  private static final int LEAST_PASSWORD = 8;

  private Secrets() {}

  /// Sixteen random hexadecimal digits.
  public static String newId() {
    return randomHex(8);
  }

  /// The prefix lets scanners and people know a leaked token for what it is.
  static String newToken() {
    return "wick_" + randomHex(32);
  }

  /// A fast hash, since every request needs it and a random token cannot be guessed.
  static String hashOfToken(String token) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
      return HexFormat.of().formatHex(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  static String hashOfPassword(String password) {
    if (password.length() < LEAST_PASSWORD) {
      throw new UsageException(
          "the password is too short", "use at least " + LEAST_PASSWORD + " characters");
    }
    return BCrypt.with(LongPasswordStrategies.hashSha512(BCrypt.Version.VERSION_2A))
        .hashToString(BCRYPT_COST, password.toCharArray());
  }

  private static String randomHex(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
