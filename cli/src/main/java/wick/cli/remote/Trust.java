package wick.cli.remote;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import wick.data.WickException;

/// Trusts the certificates in one file, in place of the JDK's authorities.
final class Trust {
  private Trust() {}

  static SSLSocketFactory in(Path pem) {
    String remedy = "give --tls-ca the server's certificate, or its authority's, as a PEM file";
    try (InputStream in = Files.newInputStream(pem)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry(Integer.toString(store.size()), each);
      }
      if (store.size() == 0) {
        throw new WickException(pem + " holds no certificate", remedy);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException e) {
      throw WickException.io("cannot read " + pem, e, remedy);
    } catch (GeneralSecurityException e) {
      throw new WickException(pem + " holds no certificate", remedy, e);
    }
  }
}
