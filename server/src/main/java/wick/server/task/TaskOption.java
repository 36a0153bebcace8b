package wick.server.task;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.flux.Flux;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxRecord;
import wick.server.auth.Labels;

/// The members of a script's `option task`, as text. As a change, null leaves a member as it is.
public record TaskOption(
    @Nullable String name, @Nullable String every, @Nullable String cron, @Nullable String offset) {
  public static final TaskOption UNCHANGED = new TaskOption(null, null, null, null);

  private static final String EXAMPLE = "write it as in option task = {name: \"bars\", every: 1m}";

  /// `concurrency` and `retry` do nothing, in InfluxDB too.
  private static final Map<String, Class<?>> MEMBERS =
      Map.of(
          "name", String.class,
          "every", FluxDuration.class,
          "cron", String.class,
          "offset", FluxDuration.class,
          "concurrency", Long.class,
          "retry", Long.class);

  /// Refuses an option that lacks a name or a schedule.
  static TaskOption of(Flux script) {
    FluxRecord option = script.taskOption();
    if (option == null) {
      throw new UsageException("the script has no option task", EXAMPLE);
    }
    option.members().forEach(TaskOption::checkMember);
    Function<String, @Nullable String> text = name -> Objects.toString(option.get(name), null);
    TaskOption read =
        new TaskOption(
            Labels.name(requireNonNullElse(text.apply("name"), ""), "a task"),
            text.apply("every"),
            text.apply("cron"),
            text.apply("offset"));
    Schedule _ = read.schedule();
    Duration _ = read.delay();
    return read;
  }

  private static void checkMember(String name, @Nullable Object value) {
    Class<?> type = MEMBERS.get(name);
    if (type == null) {
      throw new UsageException(
          "the option task has no member " + Text.quote(name),
          "use " + String.join(", ", new TreeSet<>(MEMBERS.keySet())));
    }
    if (!type.isInstance(value)) {
      throw new UsageException("the task's " + name + " has the wrong type", EXAMPLE);
    }
  }

  /// The script with these members. One kind of schedule takes the other's place.
  public Flux applyTo(Flux script) {
    FluxRecord old = requireNonNullElse(script.taskOption(), new FluxRecord(Map.of()));
    Map<String, @Nullable Object> members = new LinkedHashMap<>(old.members());
    if (name != null) {
      members.put("name", name);
    }
    if (every != null && cron != null) {
      throw needsOneSchedule();
    } else if (every != null) {
      members.remove("cron");
      members.put("every", FluxDuration.parse(every));
    } else if (cron != null) {
      members.remove("every");
      members.put("cron", cron);
    }
    if (offset != null) {
      members.put("offset", FluxDuration.parse(offset));
    }
    return members.equals(old.members()) ? script : script.withTaskOption(new FluxRecord(members));
  }

  Schedule schedule() {
    if (every != null && cron == null) {
      return new Every(FluxDuration.parse(every));
    }
    if (cron != null && every == null) {
      return Cron.parse(cron);
    }
    throw needsOneSchedule();
  }

  /// How long after its scheduled time a run starts.
  Duration delay() {
    FluxDuration length = offset == null ? FluxDuration.ZERO : FluxDuration.parse(offset);
    if (length.months() != 0 || length.nanos() % Times.SECOND != 0) {
      throw new UsageException(
          "a task cannot have the offset " + length, "give whole seconds, such as 5s or 2h");
    }
    return Duration.ofNanos(length.nanos());
  }

  private static UsageException needsOneSchedule() {
    return new UsageException("a task needs exactly one of every and cron", EXAMPLE);
  }
}
