package wick.flux.syntax;

/// A statement of a script or of a function's block.
public sealed interface Statement {
  Expr value();

  record Assignment(String name, Expr value) implements Statement {}

  /// The script spells the value from offset `from` up to `to`.
  record Option(String name, Expr value, int from, int to) implements Statement {}

  record Bare(Expr value) implements Statement {}
}
