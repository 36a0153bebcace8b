package wick.bench;

/// What is asked of the ticks. The result is always a file, sorted by symbol and then time.
sealed interface Job {
  /// The result's format, as its file extension.
  String format();

  /// Bars of one length, given both as `--every` takes it and in seconds.
  record Bars(String every, long seconds) implements Job, Question {
    static final Bars DAY = new Bars("1d", 86_400);
    static final Bars HOUR = new Bars("1h", 3_600);
    static final Bars QUARTER_HOUR = new Bars("15m", 900);
    static final Bars MINUTE = new Bars("1m", 60);
    static final Bars TEN_SECONDS = new Bars("10s", 10);
    static final Bars SECOND = new Bars("1s", 1);

    @Override
    public String format() {
      return "csv";
    }
  }

  record Ticks(String format) implements Job {}
}
