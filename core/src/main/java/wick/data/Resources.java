package wick.data;

/// What a job may use of the machine. No result depends on it.
///
/// @param chunkBytes how much text a thread takes at a time
/// @param memoryBytes roughly how much heap may hold rows before they go to disk
/// @param checkpoint is run now and then on the job's threads, and stops the job by throwing
public record Resources(int threads, int chunkBytes, long memoryBytes, Runnable checkpoint) {
  /// For a job that runs to its end.
  public Resources(int threads, int chunkBytes, long memoryBytes) {
    this(threads, chunkBytes, memoryBytes, () -> {});
  }

  /// All cores, and a quarter of the heap.
  public static Resources ofMachine() {
    return ofThreads(Runtime.getRuntime().availableProcessors());
  }

  /// Chunks are large enough that the work between them does not count, if memory allows.
  public static Resources ofThreads(int threads) {
    long memory =
        Math.min(Runtime.getRuntime().maxMemory() / 4, Math.max(512L, 64L * threads) << 20);
    return new Resources(threads, Math.clamp(memory / threads / 64, 16 << 10, 512 << 10), memory);
  }
}
