package wick.cli;

import static java.util.stream.Collectors.joining;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import wick.data.WickException;

/// Sends the process's log to standard error while it is open, one line for each event.
final class ServerLog extends Handler implements AutoCloseable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final int FRAMES_SHOWN = 8;
  private static final int CAUSES_SHOWN = 4;

  private final Logger root = Logger.getLogger("");
  private final List<Handler> replaced = List.of(root.getHandlers());
  private final Terminal terminal;
  private final Level least;

  ServerLog(Terminal terminal, boolean quiet) {
    this.terminal = terminal;
    this.least = quiet ? Level.WARNING : Level.INFO;
    replaced.forEach(root::removeHandler);
    root.addHandler(this);
  }

  /// Jetty's warnings are about bad requests, which they quote, tokens and all.
  @Override
  public void publish(LogRecord event) {
    boolean jetty = String.valueOf(event.getLoggerName()).startsWith("org.eclipse.jetty");
    if (event.getLevel().intValue() >= (jetty ? Level.SEVERE : least).intValue()) {
      terminal.note(line(event));
    }
  }

  private static String line(LogRecord event) {
    String level = event.getLevel().equals(Level.SEVERE) ? "ERROR" : event.getLevel().getName();
    String text =
        new SimpleFormatter().formatMessage(event)
            + Stream.iterate(event.getThrown(), Objects::nonNull, Throwable::getCause)
                .limit(event.getThrown() instanceof WickException ? 1 : CAUSES_SHOWN)
                .map(ServerLog::describe)
                .collect(joining());
    return TIME.format(event.getInstant())
        + " "
        + level
        + " "
        + text.replace("\nTo fix", " To fix");
  }

  private static String describe(Throwable failure) {
    return failure instanceof WickException
        ? ": " + failure.getMessage()
        : Stream.of(failure.getStackTrace())
            .limit(FRAMES_SHOWN)
            .map(frame -> " at " + frame)
            .collect(joining("", ": " + failure, ""));
  }

  @Override
  public void flush() {
    terminal.err().flush();
  }

  @Override
  public void close() {
    root.removeHandler(this);
    replaced.forEach(root::addHandler);
  }
}
