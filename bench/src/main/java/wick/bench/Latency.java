package wick.bench;

import java.util.List;

/// The seconds that queries took while a server was being written to.
record Latency(double median, double p99, int queries, Rate writes) implements Cost {
  static Latency of(List<Long> nanos, Rate writes) {
    List<Long> sorted = nanos.stream().sorted().toList();
    return new Latency(percentile(sorted, 50), percentile(sorted, 99), sorted.size(), writes);
  }

  /// The least time that so many in a hundred kept within.
  private static double percentile(List<Long> sorted, int percent) {
    return sorted.get(Math.ceilDiv(sorted.size() * percent, 100) - 1) / 1e9;
  }

  @Override
  public double amount() {
    return median;
  }
}
