package wick.server.http;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import wick.data.DiskException;
import wick.data.TooLargeException;
import wick.data.UsageException;
import wick.data.WickException;
import wick.flux.syntax.FluxException;
import wick.live.BusyException;
import wick.server.auth.Denial;
import wick.store.NoSuchTableException;

/// Turns what an endpoint threw into what its client is told.
public final class Failures {
  private static final System.Logger LOG = System.getLogger("wick");

  private final List<String> storePaths;

  public Failures(Path store) {
    this.storePaths =
        Stream.of(store.toAbsolutePath(), realPath(store))
            .map(Path::toString)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /// Logs what is the server's own fault.
  public Refusal refusalFor(Throwable failure, String route) {
    Code code = codeOf(failure);
    if (failure instanceof DiskException disk) {
      LOG.log(Level.ERROR, route + " failed: " + disk.problem());
    } else if (code == Code.INTERNAL && !(failure instanceof Refusal)) {
      LOG.log(Level.ERROR, route + " failed", failure);
      return new Refusal(code, "the server failed; its log says why");
    }
    Throwable told =
        failure instanceof NoSuchTableException missing ? missing.discreetly() : failure;
    String message = String.valueOf(told.getMessage());
    for (String path : storePaths) {
      message = message.replace(path, "<store>");
    }
    return new Refusal(
        code,
        message.replace(
            "temporary file in " + System.getProperty("java.io.tmpdir"), "temporary file"));
  }

  private static Code codeOf(Throwable failure) {
    return switch (failure) {
      case Refusal refusal -> refusal.code();
      case UsageException _, FluxException _ -> Code.INVALID;
      case TooLargeException _ -> Code.TOO_LARGE;
      case NoSuchTableException _ -> Code.NOT_FOUND;
      // A client would give up its rows after a 4xx.
      case DiskException _ -> Code.INTERNAL;
      case BusyException _ -> Code.UNAVAILABLE;
      case Denial denial ->
          switch (denial.kind()) {
            case FORBIDDEN -> Code.FORBIDDEN;
            case NOT_FOUND -> Code.NOT_FOUND;
            case CONFLICT -> Code.CONFLICT;
          };
      case WickException _ -> Code.UNPROCESSABLE;
      default -> Code.INTERNAL;
    };
  }

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path.toAbsolutePath();
    }
  }
}
