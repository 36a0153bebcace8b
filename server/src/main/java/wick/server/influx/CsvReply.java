package wick.server.influx;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import wick.server.http.Call;

/// A reply of CSV, in gzip if the client takes that. Its start is held back, so that a failure
/// which follows a short result, such as that of a write, still has its own status.
final class CsvReply extends OutputStream {
  private static final int HELD_BYTES = 64 << 10;

  private final Call call;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private @Nullable OutputStream sent;

  CsvReply(Call call) {
    this.call = call;
  }

  boolean hasBegun() {
    return sent != null;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    boolean waits = sent == null && held.size() + length < HELD_BYTES;
    (waits ? held : begin()).write(bytes, offset, length);
  }

  void finish() throws IOException {
    begin().close();
  }

  private OutputStream begin() throws IOException {
    if (sent == null) {
      boolean zips = acceptsGzip(requireNonNullElse(call.header("Accept-Encoding"), ""));
      call.setHeader("Vary", "Accept-Encoding");
      if (zips) {
        call.setHeader("Content-Encoding", "gzip");
      }
      OutputStream plain = call.stream("text/csv; charset=utf-8");
      sent = zips ? new QuickGzip(plain) : plain;
      held.writeTo(sent);
    }
    return sent;
  }

  private static boolean acceptsGzip(String encodings) {
    return Stream.of(encodings.toLowerCase(Locale.ROOT).replace(" ", "").split(","))
        .anyMatch(each -> each.matches("gzip(;q=(?!0(\\.0*)?$).*)?"));
  }

  /// The usual level would take longer than the query.
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, HELD_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
