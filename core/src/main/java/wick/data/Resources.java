package wick.data;

/// What a job may use of the machine. No result depends on it.
///
/// @param chunkBytes how much text a thread takes at a time
/// @param memoryBytes roughly how much heap may hold rows before they go to disk
public record Resources(int threads, int chunkBytes, long memoryBytes) {
  /// All cores. A chunk and its columns fit a core's second-level cache.
  public static Resources ofMachine() {
    Runtime runtime = Runtime.getRuntime();
    return new Resources(
        runtime.availableProcessors(), 128 << 10, Math.min(runtime.maxMemory() / 4, 512 << 20));
  }

  public Resources withThreads(int count) {
    return new Resources(count, chunkBytes, memoryBytes);
  }
}
