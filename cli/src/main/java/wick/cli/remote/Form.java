package wick.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import wick.data.Text;

/// Writes files as a `multipart/form-data` body.
public final class Form {
  private final String boundary = "wick-" + UUID.randomUUID();

  public String contentType() {
    return "multipart/form-data; boundary=" + boundary;
  }

  /// Starts a part, whose bytes the caller then writes.
  ///
  /// @param location the file's whole path
  public void begin(String field, String name, String location, OutputStream out)
      throws IOException {
    out.write(
        ("\r\n--"
                + boundary
                + ("\r\nContent-Disposition: form-data; name=" + field)
                + ("; filename*=UTF-8''" + Text.percentEncoded(name))
                + ("\r\nContent-Location: " + Text.percentEncoded(location).replace("%2F", "/"))
                + "\r\n\r\n")
            .getBytes(UTF_8));
  }

  public void end(OutputStream out) throws IOException {
    out.write(("\r\n--" + boundary + "--\r\n").getBytes(UTF_8));
  }
}
