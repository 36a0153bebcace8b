package wick.cli;

import java.io.PrintStream;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.Locale;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import wick.data.Progress;
import wick.data.Times;

/// A progress bar with rate and time left, which appears only once the work has proved long.
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final long PATIENCE_NANOS = 700 * Times.MILLI;
  private static final int WIDTH = 79;

  private final @Nullable PrintStream screen;
  private final long createdNanos = System.nanoTime();
  private Stage stage = Stage.READING;
  private long total;
  private long done;
  private long begunNanos;
  private @Nullable ProgressBar bar;

  /// With no screen it shows nothing.
  ProgressDisplay(@Nullable PrintStream screen) {
    this.screen = screen;
  }

  @Override
  public synchronized void begin(Stage next, long amount) {
    clear();
    stage = next;
    total = amount;
    done = 0;
    begunNanos = System.nanoTime();
  }

  @Override
  public void advance(long amount) {
    if (screen != null) {
      step(screen, amount);
    }
  }

  private synchronized void step(PrintStream out, long amount) {
    done = Math.min(done + amount, total);
    if (bar != null) {
      bar.stepTo(done);
    } else if (System.nanoTime() - createdNanos > PATIENCE_NANOS && done < total - total / 4) {
      bar = Bars.show(out, stage, total, done, Duration.ofNanos(System.nanoTime() - begunNanos));
    }
  }

  /// Takes the bar off the screen.
  synchronized void clear() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  @Override
  public void close() {
    clear();
  }

  /// Draws with line wrapping off, or a narrow terminal would scroll at every update.
  private static final class OneLine extends ConsoleProgressBarConsumer {
    private final PrintStream screen;

    OneLine(PrintStream screen) {
      super(screen, WIDTH);
      this.screen = screen;
    }

    @Override
    public void accept(String line) {
      screen.print("\r\033[?7l" + line + "\033[?7h");
    }
  }

  /// Apart, so that short work never loads the library.
  private static final class Bars {
    static ProgressBar show(PrintStream out, Stage stage, long total, long done, Duration elapsed) {
      ProgressBarBuilder builder =
          new ProgressBarBuilder()
              .setInitialMax(total)
              .startsFrom(done, elapsed)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new OneLine(out))
              .showSpeed(new DecimalFormat("0", DecimalFormatSymbols.getInstance(Locale.ROOT)))
              .clearDisplayOnFinish();
      return (switch (stage) {
            case READING -> builder.setTaskName("Reading").setUnit(" MB", 1_000_000);
            case WRITING -> builder.setTaskName("Writing").setUnit("k rows", 1_000);
            case FETCHING -> builder.setTaskName("Fetching").setUnit(" MB", 1_000_000);
            case SENDING -> builder.setTaskName("Sending").setUnit(" MB", 1_000_000);
            case FETCHING_FILES -> builder.setTaskName("Fetching").setUnit(" files", 1);
            case GENERATING -> builder.setTaskName("Generating").setUnit(" files", 1);
          })
          .build();
    }
  }
}
