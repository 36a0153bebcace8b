package wick.flux.syntax;

/// A place in a script. Lines and columns count from 1, and the offset from 0.
public record Position(int line, int column, int offset) {
  public static final Position START = new Position(1, 1, 0);

  @Override
  public String toString() {
    return "line " + line + ", column " + column;
  }
}
