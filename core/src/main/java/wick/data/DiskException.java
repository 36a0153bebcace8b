package wick.data;

/// The store's or the temporary folder's disk has failed, through no fault of the request.
public final class DiskException extends WickException {
  private static final long serialVersionUID = 1;

  public DiskException(WickException failure) {
    super(failure.problem(), failure.remedy(), failure.getCause());
  }
}
