package wick.server.auth;

import wick.data.WickException;

/// A well-formed request that cannot be granted. Each protocol has its own code for each kind.
public final class Denial extends WickException {
  private static final long serialVersionUID = 1;

  /// Why not.
  public enum Kind {
    FORBIDDEN,
    NOT_FOUND,
    CONFLICT
  }

  private final Kind kind;

  public Denial(Kind kind, String problem, String remedy) {
    super(problem, remedy);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
