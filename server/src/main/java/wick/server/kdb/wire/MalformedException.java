package wick.server.kdb.wire;

/// Some bytes are not kdb+ IPC, so nothing that follows them can be trusted.
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MalformedException(String problem) {
    super(problem);
  }
}
