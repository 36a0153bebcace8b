package wick.bench;

import java.io.IOException;
import java.util.Map;

/// Something to measure, and the target that Wick is held to.
record Workload(String name, String description, Trial trial, Target target) {
  interface Trial {
    /// Throws if a program fails or the answers differ.
    Map<Role, ? extends Cost> run(Rig rig) throws IOException;
  }

  sealed interface Target {}

  /// At least `ratio` times as fast as the fastest peer.
  record Faster(double ratio) implements Target {}

  /// As [Faster], or else nearly as fast as the disk allows.
  record FasterOrDiskBound(double ratio) implements Target {}

  /// At least `ratio` times as fast as Wick is at the same job by another protocol.
  record Outruns(double ratio) implements Target {}

  /// At most `multiple` times Wick's own time on a smaller job.
  record Within(double multiple) implements Target {}

  /// As [Within], and in less than `megabytes` of memory.
  record Scales(double multiple, int megabytes) implements Target {}

  record Compact(double bytesPerTick) implements Target {}

  /// The figures are only reported.
  record None() implements Target {}
}
