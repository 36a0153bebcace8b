package wick.server.influx.line;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import wick.data.UsageException;

/// Turns requests into writes. One thread uses a parser at a time.
///
/// It keeps its buffers and the names that it has met, so each request is quicker than the first.
public final class LineParser {
  private final Body body = new Body();
  private Budget budget = new Budget();
  private Measurements measurements = new Measurements(budget);
  private final QuickLines quick = new QuickLines();

  /// Reads a whole request.
  ///
  /// @throws UsageException if any line is not line protocol. Its problem lists the first few.
  /// @throws TooLargeException if the lines together are over a limit
  public Points parse(InputStream request, String bucket, Precision precision) throws IOException {
    body.read(request);
    try {
      return parse(bucket, precision);
    } catch (UsageException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      // It may have stopped within a row, and is large if it met a limit.
      budget = new Budget();
      measurements = new Measurements(budget);
      throw e;
    }
  }

  private Points parse(String bucket, Precision precision) {
    measurements.start(body.length());
    budget.start(body.length());
    PlainLines plain = new PlainLines(body, precision);
    quick.start(precision);
    List<String> faults = new ArrayList<>();
    long dropped = 0;
    String reason = "";
    for (int at = quick.read(body, body.start(), measurements);
        at < body.length() && faults.size() <= LineLimits.LISTED_LINES;
        at = quick.read(body, plain.next(), measurements)) {
      try {
        Point point = plain.read(at);
        if (point != null && point.flaw() != null) {
          reason = dropped++ == 0 ? point.flaw() : reason;
        } else if (point != null) {
          measurements.add(point, body.bytes());
        }
      } catch (BadLine bad) {
        faults.add("unable to parse '" + plain.excerpt() + "': " + bad.getMessage());
      }
    }
    if (!faults.isEmpty()) {
      throw refusal(faults);
    }
    return new Points(measurements.finish(bucket, precision, body.bytes()), dropped, reason);
  }

  /// Roughly what the parser keeps between requests.
  long heldBytes() {
    return body.bytes().length + budget.heldBytes();
  }

  private static UsageException refusal(List<String> faults) {
    if (faults.size() > LineLimits.LISTED_LINES) {
      faults.set(LineLimits.LISTED_LINES, "and more");
    }
    return new UsageException(
        String.join("\n", faults), "correct those lines, and send the whole request again");
  }
}
