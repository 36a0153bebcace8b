package wick.data;

/// The request itself is wrong, whatever the data: an unknown flag, say, or a bad value for one.
public final class UsageException extends WickException {
  private static final long serialVersionUID = 1;

  public UsageException(String problem, String remedy) {
    super(problem, remedy);
  }
}
