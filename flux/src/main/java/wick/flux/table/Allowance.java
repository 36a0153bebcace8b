package wick.flux.table;

import java.time.Duration;
import wick.data.Batch;
import wick.data.Text;
import wick.data.UsageException;

/// The time and memory that one run may use.
public final class Allowance {
  private final long mostBytes;
  private final Duration mostTime;
  private final Runnable onCheckpoint;
  private final long started = System.nanoTime();
  private long heldBytes;

  public Allowance(long mostBytes, Duration mostTime, Runnable onCheckpoint) {
    this.mostBytes = mostBytes;
    this.mostTime = mostTime;
    this.onCheckpoint = onCheckpoint;
  }

  /// Throws if the run must end. Any thread may call it, about once a batch.
  public void checkpoint() {
    onCheckpoint.run();
    if (Duration.ofNanos(System.nanoTime() - started).compareTo(mostTime) > 0) {
      throw new UsageException(
          "the script ran for more than " + Text.count(mostTime.toSeconds(), "second"),
          "narrow its range, or use longer windows");
    }
  }

  public long mostBytes() {
    return mostBytes;
  }

  /// Opens an account of memory that is given back all at once.
  public Hold hold() {
    return new Hold();
  }

  /// The memory that one function holds.
  public final class Hold implements AutoCloseable {
    private long bytes;

    private Hold() {}

    public void add(Batch batch) {
      add(bytesOf(batch));
    }

    public void add(long more) {
      bytes += more;
      heldBytes += more;
      if (heldBytes > mostBytes) {
        throw new UsageException(
            Text.format("the script needs more than %,d MB of memory", mostBytes >> 20),
            "narrow its range, or aggregate before sorting, grouping or joining");
      }
    }

    /// Gives all back. The account can be used again.
    @Override
    public void close() {
      heldBytes -= bytes;
      bytes = 0;
    }
  }

  /// About what a batch takes, its objects included.
  public static long bytesOf(Batch batch) {
    return batch.encodedBytes(0, batch.rows()) + 64L * (1 + batch.schema().size());
  }
}
