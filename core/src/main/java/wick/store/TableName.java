package wick.store;

import wick.data.Text;
import wick.data.UsageException;

/// A table's name within its bucket. Either may be any text that is not empty.
public record TableName(String bucket, String name) {
  public static final String DEFAULT_BUCKET = "default";
  private static final int MOST_CHARACTERS = 1_000;

  public TableName {
    if (bucket.isEmpty() || name.isEmpty() || bucket.length() + name.length() > MOST_CHARACTERS) {
      throw new UsageException(
          Text.quote(bucket + "/" + name) + " is not the name of a table",
          Text.format("write TABLE or BUCKET/TABLE, in at most %,d characters", MOST_CHARACTERS));
    }
  }

  /// Reads `BUCKET/TABLE`, or a bare name. The first slash parts the two, so one in a bucket's name
  /// is written `%2F`.
  public static TableName parse(String typed) {
    int slash = typed.indexOf('/');
    return slash < 0
        ? new TableName(DEFAULT_BUCKET, typed)
        : new TableName(
            typed.substring(0, slash).replace("%2F", "/").replace("%25", "%"),
            typed.substring(slash + 1));
  }

  /// The shortest text that [#parse] reads as this name.
  @Override
  public String toString() {
    return bucket.equals(DEFAULT_BUCKET) && name.indexOf('/') < 0
        ? name
        : bucket.replace("%25", "%2525").replace("%2F", "%252F").replace("/", "%2F") + "/" + name;
  }
}
