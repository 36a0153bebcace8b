package wick.bench;

/// What a workload took of one program: time or disk.
sealed interface Cost permits Measurement, Footprint, Rate, Latency {
  /// The figure that ratios compare. Less is better.
  double amount();
}
