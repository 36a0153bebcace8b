package wick.data;

/// A write is over a limit, and its rows may pass in smaller ones.
public final class TooLargeException extends WickException {
  private static final long serialVersionUID = 1;

  public TooLargeException(String problem) {
    super(problem, "send fewer rows at a time");
  }
}
