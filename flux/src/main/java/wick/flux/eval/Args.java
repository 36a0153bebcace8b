package wick.flux.eval;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.flux.table.TableStream;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxValues;

/// The arguments of one call of a builtin. A getter refuses a value of the wrong type.
public final class Args {
  private final FluxRun run;
  private final String function;
  private final Map<String, ? extends @Nullable Object> values;

  Args(FluxRun run, String function, Map<String, ? extends @Nullable Object> values) {
    this.run = run;
    this.function = function;
    this.values = values;
  }

  public FluxRun run() {
    return run;
  }

  /// Whether it was given, and is not null.
  public boolean has(String name) {
    return values.get(name) != null;
  }

  public @Nullable Object any(String name) {
    return values.get(name);
  }

  /// The stream that was piped in.
  public TableStream input() {
    return stream("tables");
  }

  public TableStream stream(String name) {
    return get(name, TableStream.class, "a stream of tables");
  }

  public String string(String name) {
    return get(name, String.class, "a string");
  }

  public String string(String name, String otherwise) {
    return has(name) ? string(name) : otherwise;
  }

  /// One of some strings, of which the first is the default.
  public String choice(String name, String... choices) {
    String chosen = string(name, choices[0]);
    if (!List.of(choices).contains(chosen)) {
      throw wrong(name, "cannot be " + Text.quote(chosen), "use " + String.join(" or ", choices));
    }
    return chosen;
  }

  public long integer(String name) {
    return get(name, Long.class, "an int");
  }

  public long integer(String name, long otherwise) {
    return has(name) ? integer(name) : otherwise;
  }

  public double number(String name) {
    return get(name, Double.class, "a float");
  }

  public double number(String name, double otherwise) {
    return has(name) ? number(name) : otherwise;
  }

  public boolean bool(String name, boolean otherwise) {
    return has(name) ? get(name, Boolean.class, "a bool") : otherwise;
  }

  public FluxDuration duration(String name) {
    return get(name, FluxDuration.class, "a duration");
  }

  public FluxDuration duration(String name, FluxDuration otherwise) {
    return has(name) ? duration(name) : otherwise;
  }

  /// A time, a duration from now, or an int of Unix seconds, as nanoseconds.
  public long time(String name) {
    long most = Long.MAX_VALUE / Times.SECOND;
    return switch (any(name)) {
      case FluxDuration fromNow -> FluxDuration.saturatedSum(run.now(), fromNow.roughNanos());
      case Long seconds -> Math.clamp(seconds, -most, most) * Times.SECOND;
      case null, default -> get(name, FluxTime.class, "a time or a duration").nanos();
    };
  }

  public long time(String name, long otherwise) {
    return has(name) ? time(name) : otherwise;
  }

  /// The argument `location`, or else the option.
  public Zone location() {
    return has("location") ? Locations.zoneOf(record("location")) : run.location();
  }

  public Pattern regex(String name) {
    return get(name, Pattern.class, "a regular expression");
  }

  public FluxRecord record(String name) {
    return get(name, FluxRecord.class, "a record");
  }

  public FluxFunction function(String name) {
    return get(name, FluxFunction.class, "a function");
  }

  public List<?> array(String name) {
    return get(name, List.class, "an array");
  }

  /// An array whose elements are all of one class, which `plural` names for a message.
  public <T> List<T> array(String name, Class<T> kind, String plural) {
    List<T> elements = new ArrayList<>();
    for (Object element : array(name)) {
      if (!kind.isInstance(element)) {
        throw wrong(name, "holds " + FluxValues.describe(element), "give an array of " + plural);
      }
      elements.add(kind.cast(element));
    }
    return List.copyOf(elements);
  }

  public List<String> strings(String name) {
    return array(name, String.class, "strings");
  }

  public List<String> strings(String name, List<String> otherwise) {
    return has(name) ? strings(name) : otherwise;
  }

  /// An argument of any class, which `wanted` names for a message.
  public <T> T get(String name, Class<T> kind, String wanted) {
    Object value = any(name);
    if (!kind.isInstance(value)) {
      throw wrong(name, "is " + FluxValues.describe(value), "give " + wanted);
    }
    return kind.cast(requireNonNull(value));
  }

  /// The failure "the argument `name` of `function()` `problem`".
  public UsageException wrong(String name, String problem, String remedy) {
    return new UsageException("the argument " + name + " of " + function + "() " + problem, remedy);
  }
}
