package wick.bench;

import java.io.IOException;
import java.util.List;

/// What one run cost, or several.
///
/// @param megabytes peak resident memory; NaN where it cannot be measured
record Measurement(double seconds, double megabytes) implements Cost {
  /// @param began by [System#nanoTime]
  static Measurement since(long began, Process process) throws IOException {
    return new Measurement((System.nanoTime() - began) / 1e9, Processes.peakMegabytes(process));
  }

  /// The median time, and the highest peak of memory.
  static Measurement of(List<Measurement> runs) {
    double[] seconds = runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    return new Measurement(
        (seconds[(seconds.length - 1) / 2] + seconds[seconds.length / 2]) / 2,
        runs.stream().mapToDouble(Measurement::megabytes).max().orElseThrow());
  }

  @Override
  public double amount() {
    return seconds;
  }
}
