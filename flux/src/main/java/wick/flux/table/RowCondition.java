package wick.flux.table;

import com.google.re2j.Pattern;
import wick.flux.value.Comparison;

/// Part of a filter's predicate, when it only sets columns against constants.
///
/// It is true, false or null for a row, and only true keeps the row. A missing column is null, a
/// comparison with null is null, and so is `not` of null. `and` and `or` are SQL's.
public sealed interface RowCondition {
  record Always(boolean value) implements RowCondition {}

  record And(RowCondition left, RowCondition right) implements RowCondition {}

  record Or(RowCondition left, RowCondition right) implements RowCondition {}

  record Not(RowCondition operand) implements RowCondition {}

  record Exists(String column) implements RowCondition {}

  /// The value is one that a column can hold.
  record Compare(String column, Comparison comparison, Object value) implements RowCondition {}

  /// The pattern is found anywhere in the text. `!~` is [Not] of this.
  record Matches(String column, Pattern pattern) implements RowCondition {}
}
