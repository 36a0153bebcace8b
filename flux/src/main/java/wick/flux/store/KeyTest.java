package wick.flux.store;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.flux.table.RowCondition;
import wick.flux.value.Comparison;

/// A predicate of the measurement, the field and the tags, which can be asked before all of those
/// are known.
record KeyTest(RowCondition condition) {
  static final KeyTest ANY = new KeyTest(new RowCondition.Always(true));

  private static final Set<String> NOT_TEXT =
      Set.of(Columns.START, Columns.STOP, Columns.TIME, Columns.VALUE);

  /// Whether a condition is one of these.
  static boolean takes(RowCondition condition) {
    return leaves(condition)
        .allMatch(leaf ->
            !NOT_TEXT.contains(columnOf(leaf))
                && !(leaf instanceof RowCondition.Compare compare
                    && !(compare.value() instanceof String)));
  }

  KeyTest and(RowCondition other) {
    return new KeyTest(new RowCondition.And(condition, other));
  }

  boolean reads(String column) {
    return leaves(condition).anyMatch(leaf -> columnOf(leaf).equals(column));
  }

  boolean passes(Map<String, String> key) {
    return mayPass(key, _ -> false);
  }

  /// Whether some values of the `unknown` columns might pass. Others that `key` lacks are null.
  boolean mayPass(Map<String, String> key, Predicate<String> unknown) {
    return mayBe(true, condition, key, unknown);
  }

  private static boolean mayBe(
      boolean wanted, RowCondition test, Map<String, String> key, Predicate<String> unknown) {
    Predicate<RowCondition> part = each -> mayBe(wanted, each, key, unknown);
    return switch (test) {
      case RowCondition.Always(boolean value) -> value == wanted;
      case RowCondition.Not(RowCondition operand) -> mayBe(!wanted, operand, key, unknown);
      case RowCondition.And(RowCondition left, RowCondition right) ->
          wanted ? part.test(left) && part.test(right) : part.test(left) || part.test(right);
      case RowCondition.Or(RowCondition left, RowCondition right) ->
          wanted ? part.test(left) || part.test(right) : part.test(left) && part.test(right);
      case RowCondition _ when unknown.test(columnOf(test)) -> true;
      case RowCondition.Exists(String column) -> key.containsKey(column) == wanted;
      case RowCondition.Compare(String column, Comparison comparison, Object value) ->
          Objects.equals(comparison.apply(key.get(column), value), wanted);
      case RowCondition.Matches matches ->
          Objects.equals(Comparison.matches(key.get(matches.column()), matches.pattern()), wanted);
    };
  }

  /// Values of which a column must have one, or null if the predicate names no such list.
  @Nullable List<String> choices(String column) {
    return choices(condition, column);
  }

  private static @Nullable List<String> choices(RowCondition test, String column) {
    return switch (test) {
      case RowCondition.Compare(String tested, Comparison comparison, String value)
          when tested.equals(column) && comparison == Comparison.EQUAL ->
          List.of(value);
      case RowCondition.And(RowCondition left, RowCondition right) -> {
        List<String> first = choices(left, column);
        yield first != null ? first : choices(right, column);
      }
      case RowCondition.Or(RowCondition left, RowCondition right) -> {
        List<String> first = choices(left, column);
        List<String> second = choices(right, column);
        yield first == null || second == null
            ? null
            : Stream.concat(first.stream(), second.stream()).distinct().toList();
      }
      default -> null;
    };
  }

  private static Stream<RowCondition> leaves(RowCondition test) {
    return switch (test) {
      case RowCondition.Always _ -> Stream.of();
      case RowCondition.Not(RowCondition operand) -> leaves(operand);
      case RowCondition.And(RowCondition left, RowCondition right) ->
          Stream.of(left, right).flatMap(KeyTest::leaves);
      case RowCondition.Or(RowCondition left, RowCondition right) ->
          Stream.of(left, right).flatMap(KeyTest::leaves);
      default -> Stream.of(test);
    };
  }

  private static String columnOf(RowCondition leaf) {
    return switch (leaf) {
      case RowCondition.Exists exists -> exists.column();
      case RowCondition.Compare compare -> compare.column();
      default -> ((RowCondition.Matches) leaf).column();
    };
  }
}
