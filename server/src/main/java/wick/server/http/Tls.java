package wick.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import wick.data.WickException;

/// Reads a server's certificate and key from PEM files, which may be one and the same.
public final class Tls {
  private static final int SEQUENCE = 0x30;
  private static final int OCTETS = 0x04;
  private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

  private Tls() {}

  /// The server's own certificate comes first in `certificates`, and any others of its chain after.
  public static SSLContext context(Path certificates, Path key) {
    Certificate[] chain = chain(certificates);
    PublicKey publicKey = chain[0].getPublicKey();
    try {
      PrivateKey privateKey =
          KeyFactory.getInstance(publicKey.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8(key, publicKey)));
      checkPair(privateKey, publicKey);
      KeyStore keys = KeyStore.getInstance("PKCS12");
      keys.load(null, null);
      keys.setKeyEntry("wick", privateKey, new char[0], chain);
      KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
      managers.init(keys, new char[0]);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(managers.getKeyManagers(), null, null);
      return context;
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new WickException(
          key + " is not the key of the first certificate in " + certificates,
          "give the key that the certificate was made with",
          e);
    }
  }

  private static Certificate[] chain(Path file) {
    List<Certificate> chain = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (Matcher block = blocks(file, "CERTIFICATE"); block.find(); ) {
        chain.add(factory.generateCertificate(new ByteArrayInputStream(content(block))));
      }
    } catch (CertificateException | IllegalArgumentException _) {
      chain.clear();
    }
    if (chain.isEmpty()) {
      throw new WickException(
          file + " holds no certificate that can be read",
          "give a PEM file, which has the line BEGIN CERTIFICATE");
    }
    return chain.toArray(Certificate[]::new);
  }

  /// Java reads only PKCS #8. That is an older RSA or EC key behind the name of its algorithm, with
  /// which the public key also starts.
  private static byte[] pkcs8(Path file, PublicKey publicKey) {
    Matcher block = blocks(file, "(?:RSA |EC )?PRIVATE KEY");
    if (!block.find()) {
      throw new WickException(
          file + " holds no private key in PEM, or one with a pass phrase",
          "make a plain one, as with openssl pkey -in KEY -out PLAIN");
    }
    if (block.group("label").equals("PRIVATE KEY")) {
      return content(block);
    }
    byte[] encoded = publicKey.getEncoded();
    int start = 2 + (encoded[1] < 0 ? encoded[1] & 0x7F : 0);
    byte[] algorithm = Arrays.copyOfRange(encoded, start, start + 2 + encoded[start + 1]);
    return tagged(SEQUENCE, VERSION_ZERO, algorithm, tagged(OCTETS, content(block)));
  }

  /// A value in DER: its tag, its length in as few bytes as can be, and its parts.
  private static byte[] tagged(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    ByteBuffer value = ByteBuffer.allocate(4 + length).put((byte) tag);
    if (length >= 256) {
      value.put((byte) 0x82).put((byte) (length >> 8));
    } else if (length >= 128) {
      value.put((byte) 0x81);
    }
    value.put((byte) length);
    Stream.of(parts).forEach(value::put);
    return Arrays.copyOf(value.array(), value.position());
  }

  /// With a wrong key the server would start, and then fail every handshake.
  private static void checkPair(PrivateKey privateKey, PublicKey publicKey)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (publicKey.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> publicKey.getAlgorithm();
            });
    signature.initSign(privateKey);
    byte[] signed = signature.sign();
    signature.initVerify(publicKey);
    if (!signature.verify(signed)) {
      throw new GeneralSecurityException("the keys are not a pair");
    }
  }

  private static Matcher blocks(Path file, String label) {
    try {
      return Pattern.compile("-----BEGIN (?<label>" + label + ")-----(?<base64>[^-]+)-----END")
          .matcher(Files.readString(file, ISO_8859_1));
    } catch (IOException e) {
      throw WickException.io("cannot read " + file, e, "check --tls-cert and --tls-key");
    }
  }

  private static byte[] content(Matcher block) {
    return Base64.getMimeDecoder().decode(block.group("base64"));
  }
}
