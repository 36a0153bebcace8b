package wick.flux.eval;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What a run is given besides its script.
///
/// @param now the value of `now()`, unless the script sets the option
/// @param options values that the script sees as if it had set them with `option`
/// @param memoryBytes the most that functions may hold at once
/// @param checkpoint called often, on any thread; it throws to end the run
/// @param pushesDown whether a builtin offers its step to its input
/// @param services what builtins find with [FluxRun#service], such as the store
public record RunSettings(
    long now,
    Map<String, Object> options,
    long memoryBytes,
    Duration timeLimit,
    Runnable checkpoint,
    boolean pushesDown,
    List<Object> services) {

  public static RunSettings at(long now) {
    long memory = Math.min(Runtime.getRuntime().maxMemory() / 4, 1L << 30);
    return new RunSettings(now, Map.of(), memory, Duration.ofMinutes(5), () -> {}, true, List.of());
  }

  public RunSettings withOptions(Map<String, Object> values) {
    return new RunSettings(now, values, memoryBytes, timeLimit, checkpoint, pushesDown, services);
  }

  public RunSettings withLimits(long bytes, Duration time) {
    return new RunSettings(now, options, bytes, time, checkpoint, pushesDown, services);
  }

  public RunSettings withCheckpoint(Runnable check) {
    return new RunSettings(now, options, memoryBytes, timeLimit, check, pushesDown, services);
  }

  public RunSettings withPushDown(boolean on) {
    return new RunSettings(now, options, memoryBytes, timeLimit, checkpoint, on, services);
  }

  public RunSettings withService(Object service) {
    List<Object> more = Stream.concat(services.stream(), Stream.of(service)).toList();
    return new RunSettings(now, options, memoryBytes, timeLimit, checkpoint, pushesDown, more);
  }
}
