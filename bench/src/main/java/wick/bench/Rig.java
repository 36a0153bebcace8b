package wick.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/// What the trials of one run share.
///
/// @param polars without it, no peer runs and no answer is checked
record Rig(DataFolder data, Stores stores, int runs, @Nullable PolarsPeer polars) {
  boolean hasPeers() {
    return polars != null;
  }

  /// A failure leaves the results to be looked at.
  Map<Role, ? extends Cost> measure(Workload workload) throws IOException {
    System.err.println(workload.name());
    Files.createDirectories(results());
    Map<Role, ? extends Cost> costs = workload.trial().run(this);
    FileUtils.deleteDirectory(results().toFile());
    return costs;
  }

  /// A path for something that is needed only until the end of the trial.
  Path result(String name) {
    return results().resolve(name);
  }

  private Path results() {
    return data.ofThisRun("results");
  }
}
