package wick.flux.syntax;

import wick.data.UsageException;
import wick.data.WickException;

/// A fault of a script, with its place. A [UsageException] that a builtin or its stream throws
/// becomes one of these, at the builtin's call.
public final class FluxException extends WickException {
  private static final long serialVersionUID = 1;

  public FluxException(Position at, String problem, String remedy) {
    super(at + ": " + problem, remedy);
  }

  public FluxException(Position at, UsageException cause) {
    super(at + ": " + cause.problem(), cause.remedy(), cause);
  }
}
