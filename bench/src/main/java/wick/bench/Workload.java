package wick.bench;

/// A job for Wick on some input, and the target that it is held to.
record Workload(String name, String description, Dataset input, Job job, Target target) {
  sealed interface Target {}

  /// At least `ratio` times as fast as the faster of DuckDB and Polars, whose start-up is left out.
  ///
  /// @param peersInput the same ticks in a form that the peers can read
  record Faster(double ratio, Dataset peersInput) implements Target {}

  /// No slower than Python with Polars, start-up included.
  record NoSlowerThanPython() implements Target {}

  /// At most `multiple` times Wick's own time on `base`, in less than `megabytes` of memory.
  ///
  /// @param answer the right result, in files whose names put its rows in order
  record Scales(double multiple, Dataset base, int megabytes, Dataset answer) implements Target {}
}
