package wick.bench;

/// How fast rows were written.
///
/// @param megabytes as in a [Measurement]
record Rate(double rowsPerSecond, double megabytes) implements Cost {
  static Rate of(long rows, Measurement cost) {
    return new Rate(rows / cost.seconds(), cost.megabytes());
  }

  @Override
  public double amount() {
    return 1 / rowsPerSecond;
  }
}
