package wick.read;

/// Ends a scan whose plan has been corrected. Run the scan again, with fresh sinks.
public final class Replanned extends RuntimeException {
  private static final long serialVersionUID = 1;

  Replanned() {
    super(null, null, false, false);
  }
}
