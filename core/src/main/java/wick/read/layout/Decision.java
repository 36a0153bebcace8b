package wick.read.layout;

/// One thing decided about a file, for `wick inspect`.
public record Decision(String topic, String choice, String reason) {
  /// The choice for a column that has values, but none that Wick can hold.
  public static final String UNREADABLE = "cannot be read";
}
