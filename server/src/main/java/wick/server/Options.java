package wick.server;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/// How a [Server] runs.
///
/// @param address port 0 takes any free one
/// @param tls null for plain HTTP
/// @param config the folder of pipelines and their tables, if there is one
public record Options(InetSocketAddress address, @Nullable SSLContext tls, @Nullable Path config) {
  /// Plain HTTP on a free port of loopback.
  public static final Options LOCAL =
      new Options(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, null);

  public Options withConfig(Path folder) {
    return new Options(address, tls, folder);
  }
}
