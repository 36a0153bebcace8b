package wick.read.text;

/// Hears of each cell that a decoder cannot read. The decoder leaves a null in its place.
@FunctionalInterface
public interface BadCells {
  /// `problem` follows the column's name and the cell in a message: "is not a number".
  void add(int row, String cell, String problem, String remedy);
}
