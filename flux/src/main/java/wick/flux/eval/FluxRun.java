package wick.flux.eval;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;
import wick.flux.syntax.FluxException;
import wick.flux.syntax.Position;
import wick.flux.table.Allowance;
import wick.flux.table.Step;
import wick.flux.table.TableStream;

/// One run of a script, as builtins see it. One thread uses it.
public final class FluxRun {
  private final RunSettings settings;
  private final Allowance allowance;
  private final Map<String, TableStream> results = new LinkedHashMap<>();
  private final List<Runnable> effects = new ArrayList<>();
  private final Effort effort;
  private Position place = Position.START;
  private boolean evaluated;
  private long now;
  private Zone location = Zone.UTC;

  public FluxRun(RunSettings settings) {
    this.settings = settings;
    this.allowance =
        new Allowance(settings.memoryBytes(), settings.timeLimit(), settings.checkpoint());
    this.effort = new Effort(allowance);
    this.now = settings.now();
  }

  public long now() {
    return now;
  }

  /// The value of `option location`.
  public Zone location() {
    return location;
  }

  public Allowance allowance() {
    return allowance;
  }

  /// Throws if the run must end. Loops call it about once a batch.
  public void checkpoint() {
    allowance.checkpoint();
  }

  /// The service of that class which the settings have.
  public <T> T service(Class<T> kind) {
    for (Object service : settings.services()) {
      if (kind.isInstance(service)) {
        return kind.cast(service);
      }
    }
    throw new UsageException("this run has no store", "take the rows from array.from or csv.from");
  }

  /// Whether [#offer] asks its input at all.
  public boolean pushesDown() {
    return settings.pushesDown();
  }

  /// The input with the step done by itself if it can, and else what `otherwise` makes.
  public TableStream offer(TableStream input, Step step, Supplier<TableStream> otherwise) {
    TableStream absorbed = settings.pushesDown() ? input.absorb(step) : null;
    return absorbed != null ? absorbed : otherwise.get();
  }

  /// Asks for work, such as the writing of `to()`, to be done exactly once: after the script has
  /// been evaluated and before any result is read, whatever becomes of the builtin's value.
  public void addEffect(Runnable effect) {
    requireEvaluating();
    Position at = place;
    effects.add(() ->
        readAt(
            at,
            () -> {
              effect.run();
              return effect;
            }));
  }

  public void addResult(String name, TableStream stream) {
    requireEvaluating();
    if (results.putIfAbsent(name, stream) != null) {
      throw new UsageException(
          "two results are named " + Text.quote(name),
          "end each pipeline with a name of its own, as in |> yield(name: \"bids\")");
    }
  }

  private void requireEvaluating() {
    if (evaluated) {
      throw new UsageException(
          "a function that is applied to rows cannot yield or write", "do that in the pipeline");
    }
  }

  /// Carries out the effects, and gives the results.
  Map<String, TableStream> finish() {
    evaluated = true;
    if (results.isEmpty() && effects.isEmpty()) {
      throw new FluxException(
          Position.START,
          "the script gives no tables",
          "end it with a pipeline, or add |> yield()");
    }
    effects.forEach(Runnable::run);
    return Collections.unmodifiableMap(results);
  }

  /// Does work on a stream for the call at `at`, which is blamed for any fault.
  @CanIgnoreReturnValue
  <T extends @Nullable Object> T readAt(Position at, Supplier<T> work) {
    Position outer = moveTo(at);
    try {
      checkpoint();
      return effort.reading(work);
    } catch (UsageException e) {
      throw new FluxException(at, e);
    } finally {
      moveTo(outer);
    }
  }

  /// The call that is being carried out.
  Position place() {
    return place;
  }

  /// Returns the place before.
  @CanIgnoreReturnValue
  Position moveTo(Position at) {
    Position before = place;
    place = at;
    return before;
  }

  Effort effort() {
    return effort;
  }

  int resultCount() {
    return results.size();
  }

  void setNow(long time) {
    now = time;
  }

  void setLocation(Zone zone) {
    location = zone;
  }
}
